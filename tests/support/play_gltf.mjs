// Draws a .glb with three.js in Chromium, in its own material, under one white sun and on black.
//   play_gltf.mjs PACKAGE FILE.glb OUT.png WxH SECONDS EYE TARGET SUN BRIGHTNESS
// PACKAGE is the release's folder in node_modules, SECONDS a time in the file's animation, and
// EYE, TARGET and SUN are as terramorph takes them. It fails if the page reports any error.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launchChromium } from "./chromium.mjs";

const [release, model, output, size, seconds, eye, target, sun, brightness] = process.argv.slice(2);
const numbers = (text) => text.split(/[,x]/).map(Number);
const three = fileURLToPath(new URL(`../node_modules/${release}`, import.meta.url));
const PAGE = '<script type="importmap">{"imports": {"three": "/build/three.module.js"}}</script>';

// It runs in the page. The picture is in linear light.
async function draw({ size, seconds, eye, target, sun, brightness }) {
  const THREE = await import("three");
  const { GLTFLoader } = await import("/examples/jsm/loaders/GLTFLoader.js");
  const { scene, animations } = await new GLTFLoader().loadAsync("/model.glb");
  const mixer = new THREE.AnimationMixer(scene);
  animations.forEach((clip) => mixer.clipAction(clip).play());
  mixer.setTime(seconds);

  const light = new THREE.DirectionalLight("white", Math.PI * brightness);
  const [azimuth, elevation] = sun.map(THREE.MathUtils.degToRad);
  light.position.setFromSphericalCoords(1, Math.PI / 2 - elevation, Math.PI - azimuth);
  scene.add(light);
  const distance = Math.hypot(...eye.map((value, i) => value - target[i]));
  const camera = new THREE.PerspectiveCamera(45, size[0] / size[1], distance / 50, distance * 50);
  camera.position.set(...eye);
  camera.lookAt(...target);

  const renderer = new THREE.WebGLRenderer();
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setSize(...size);
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL();
}

// Every request is answered from the disk, so none reaches a network.
function answer(route) {
  const path = new URL(route.request().url()).pathname;
  if (path === "/") return route.fulfill({ contentType: "text/html", body: PAGE });
  if (path === "/model.glb") return route.fulfill({ body: readFileSync(model) });
  return path.endsWith(".js") ? route.fulfill({ path: join(three, path) }) : route.fulfill();
}

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  page.on("console", (message) => {
    if (message.type() !== "error") return;
    console.error(message.text());
    process.exitCode = 1;
  });
  await page.route("**", answer);
  await page.goto("http://localhost/");
  const picture = await page.evaluate(draw, {
    size: numbers(size),
    seconds: Number(seconds),
    eye: numbers(eye),
    target: numbers(target),
    sun: numbers(sun),
    brightness: Number(brightness),
  });
  writeFileSync(output, Buffer.from(picture.split(",")[1], "base64"));
} finally {
  await browser.close();
}
