// The exported page in Chromium: its picture beside render's, its controls, and its words.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import test from "node:test";
import { Visit, assertBetween, misfit, pixels, run, terramorph } from "./support.mjs";

const SIDE = 160;

// A hill with ripples, in which the later map has a pit 30 m deep and the earlier a hole.
function writeMaps() {
  for (const [file, depth] of [["a.r32", 0], ["b.r32", 30]]) {
    const heights = new Float32Array(SIDE * SIDE).map((_, i) => {
      const [col, row] = [i % SIDE, Math.floor(i / SIDE)];
      if (depth === 0 && Math.hypot(col - 30, row - 120) < 6) return NaN;
      const hill = 120 * Math.exp(-((col - 70) ** 2 + (row - 70) ** 2) / 1500);
      const pit = Math.hypot(col - 80, row - 80) < 15 ? depth : 0;
      return 1000 + hill + 3 * Math.sin(col / 3) * Math.cos(row / 4) - pit;
    });
    writeFileSync(file, new Uint8Array(heights.buffer));
  }
}

function writeZone(name) {
  const ring = [[-80, -80], [80, -80], [80, 80], [-80, 80], [-80, -80]];
  const geometry = { type: "Polygon", coordinates: [ring] };
  const features = [{ type: "Feature", properties: { name }, geometry }];
  writeFileSync("zones.geojson", JSON.stringify({ type: "FeatureCollection", features }));
}

writeMaps();
writeZone("pit");
run("convert", ["-size", "64x64", "gradient:red-blue", "-blur", "0x1", "drape.png"]);
writeFileSync("ramp.txt", "0% 20 60 160\n100% 250 240 200\n");

const MAPS = "a.r32 b.r32 --cell 4";
const SMALL = { width: 320, height: 180 };
const NO_FLOATS = ["OES_texture_float_linear", "EXT_color_buffer_float"];

// The page hides its overlay, so they are compared above any legend of render's.
async function assertDrawsAsRender(t, look, browserHas) {
  terramorph(`export ${MAPS} ${look} -o look.html`);
  const visit = await Visit.open(t, "look.html", { ...SMALL, browserHas });
  await visit.awaitViewer();
  await visit.page.keyboard.press("u");
  await visit.picture("page.png");
  const { line } = await visit.view();
  terramorph(`render ${MAPS} ${line} -o own.png`);
  terramorph(`render ${MAPS} ${line} --exaggerate 0.7 -o other.png`);
  const part = /change|contours/.test(look) ? "320x110+0+0" : "100%";
  const [own, other] = [misfit("page.png", "own.png", part), misfit("page.png", "other.png", part)];
  t.diagnostic(`misfit ${own.toFixed(2)}, and ${other.toFixed(2)} with a lower hill`);
  assertBetween(own, 0, Math.min(1.5, other / 3));
}

const LOOKS = [
  ["with no GPU", "--at 1.5 --style desert --sun 120,20 --eye 400,1350,450 --target 0,1020,0", {}],
  ["on a GPU's paths", "--at 1.7 --water 1010 --texture drape.png", { asGpu: true }],
  ["a wipe, with a ramp", "--wipe 0.5 --at 2 --ramp ramp.txt --background white", { asGpu: true }],
  ["with no float filtering", "--at 2 --contours 20 --detail 6", { asGpu: true, hidden: NO_FLOATS }],
  ["change, with no float filtering", "--at 2 --mode change", { asGpu: true, hidden: NO_FLOATS }],
];
for (const [name, look, browserHas] of LOOKS) {
  test(`it draws as render does: ${name}`, (t) => assertDrawsAsRender(t, look, browserHas));
}

// The cheapest that shows the overlay over something.
const PLAIN = `${MAPS} --mode hillshade --antialias 1`;

test("the mouse and the keys steer it", async (t) => {
  terramorph(`export ${PLAIN} -o plain.html`);
  const visit = await Visit.open(t, "plain.html");
  const { mouse, keyboard } = visit.page;
  await visit.awaitViewer();
  const first = await visit.view();
  await visit.page.waitForTimeout(300);
  assert.ok((await visit.view()).at[0] > first.at[0], "it plays by itself");

  // The timeline's track runs from x = 58 to 388, over positions 0 to 3.
  await mouse.click(58 + 330 / 2, 234);
  assertBetween((await visit.view()).at[0], 1.49, 1.51);

  await mouse.move(240, 130);
  await mouse.wheel(0, -200);
  const near = await visit.view();
  assertBetween(near.distance / first.distance, 0.85 ** 2 - 0.05, 0.85 ** 2 + 0.05);

  await mouse.down();
  await mouse.move(340, 130, { steps: 2 });
  await mouse.up();
  const turned = await visit.view();
  const azimuth = (view) => Math.atan2(view.eye[0] - view.target[0], view.eye[2] - view.target[2]);
  assertBetween(Math.abs(azimuth(turned) - azimuth(near)), 0.49, 0.51);

  // A button whose release the page never saw.
  await visit.page.locator("canvas").dispatchEvent("mousedown", { buttons: 2, button: 2, clientX: 340, clientY: 130 });
  await mouse.move(300, 100);
  assert.deepEqual((await visit.view()).target, turned.target);

  await keyboard.press("v");
  await visit.awaitRest();
  await mouse.move(240, 130);
  await mouse.down();
  await mouse.move(120, 130, { steps: 2 });
  await mouse.up();
  assertBetween((await visit.view()).wipe[0], 0.24, 0.26);
  await keyboard.press("Escape");
  await keyboard.press("Escape"); // which would end the window
  await keyboard.press("]");
  await keyboard.press("2");
  const last = await visit.view();
  assert.deepEqual([last.wipe, last.exaggerate, last.at], [undefined, [1.5], [2]]);
});

test("fingers steer it, on a dense screen that is turned", async (t) => {
  terramorph(`export ${PLAIN} --at 2 -o plain.html`);
  const phone = { width: 360, height: 480, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const visit = await Visit.open(t, "plain.html", phone);
  await visit.awaitRest();
  const upright = await visit.view();
  assert.deepEqual(upright.size, [720, 960]);

  await visit.page.setViewportSize({ width: 480, height: 270 });
  await visit.awaitRest();
  const lying = await visit.view();
  assert.deepEqual(lying.size, [960, 540]);
  assert.ok(lying.distance < 0.8 * upright.distance, "it is framed anew");

  await visit.touch([240, 130]); // which brings the target to the ground
  const far = await visit.view();
  await visit.touch([220, 130, 260, 130], [210, 130, 270, 130], [200, 130, 280, 130]);
  const near = await visit.view();
  assertBetween(near.distance / far.distance, 0.45, 0.55);

  await visit.touch([240, 130], [270, 130], [300, 130]);
  assert.notDeepEqual((await visit.view()).eye, near.eye);
  await visit.touch([58 + 330 / 3, 234]);
  assert.deepEqual((await visit.view()).at, [1]);
});

// On reduced maps the pit would measure otherwise, so the same pixels mean the same figures.
test("the totals and a zone's readout are those of the full maps", async (t) => {
  const TOTALS = "130x24+612+8", ZONE_ROWS = "150x70+8+186";
  async function shoot(name, options) {
    terramorph(`export ${options} --zones zones.geojson --at 2 --top -o ${name}.html`);
    const visit = await Visit.open(t, `${name}.html`, { width: 800, height: 400 });
    await visit.awaitViewer();
    await visit.picture(`${name}-idle.png`);
    await visit.page.mouse.move(400, 200);
    await visit.picture(`${name}.png`);
    return visit.page.locator("table").textContent();
  }
  const table = await shoot("whole", PLAIN);
  assert.equal(await shoot("reduced", `${PLAIN} --max-size 9`), table);
  assert.equal(misfit("reduced.png", "whole.png", TOTALS), 0);
  assert.ok(new Set(pixels("whole.png", TOTALS)).size > 20, "there are words there");
  assert.equal(misfit("whole.png", "whole-idle.png", "150x120+420+60"), 0, "the ground stays under the overlay");
  assert.ok(misfit("whole.png", "whole-idle.png", ZONE_ROWS) > 20, "the readout reaches the zone's rows");

  const { loss_m3 } = JSON.parse(terramorph(`diff ${MAPS} --json`).stdout);
  const figure = Math.round(loss_m3);
  assert.match(table, new RegExp(`loss ${figure} m³.*pitArea .* Loss ${figure} m³`, "s"));
});

test("a status that is too long for the screen ends within it", async (t) => {
  terramorph(`export ${MAPS} --max-size 9 --at 1 --background white -o narrow.html`);
  const visit = await Visit.open(t, "narrow.html", { width: 150, height: 500 });
  await visit.picture("narrow.png");
  assert.ok(Math.min(...pixels("narrow.png", "1x10+100+42")) < 128, "the status is there");
  assert.equal(Math.min(...pixels("narrow.png", "2x10+148+42")), 255);
});

test("with no WebGL2 it shows a still, and says why", async (t) => {
  terramorph(`export ${MAPS} --size 320x180 -o still.html`);
  terramorph(`render ${MAPS} --size 320x180 -o own.png`);
  const { page } = await Visit.open(t, "still.html", { width: 640, browserHas: { lacksWebgl2: true } });
  assert.match(await page.getByRole("status").textContent(), /has no WebGL2/);
  assert.equal(await page.locator("canvas").isVisible(), false);
  await page.getByRole("img").screenshot({ path: "still.png" });
  assertBetween(misfit("still.png", "own.png"), 0, 3);
});

test("a page that is damaged, or loses its graphics, goes back to the still", async (t) => {
  terramorph(`export ${PLAIN} --at 1 --size 64x200 -o plain.html`);
  const visit = await Visit.open(t, "plain.html", SMALL);
  await visit.awaitRest();
  await visit.page.evaluate(() => document.querySelector("canvas").dispatchEvent(new Event("webglcontextlost")));
  assert.match(await visit.page.getByRole("status").textContent(), /Reload/);
  assert.equal(await visit.page.locator("canvas").isVisible(), false);
  await visit.page.keyboard.press("End");
  await visit.page.waitForFunction(() => document.scrollingElement.scrollTop > 0);

  const whole = readFileSync("plain.html", "utf8");
  writeFileSync("cut.html", whole.replace(/(id="parcel">.*\n).*\n/, "$1"));
  const { page } = await Visit.open(t, "cut.html", SMALL);
  await page.getByText("its maps are damaged or cut off").waitFor();
});

test("names and titles stay text", async (t) => {
  const words = `</title></script><script>alert(1)</script><img src=x>"'&amp; {{parcel}} <!-- é山`;
  writeZone(words);
  terramorph(`export ${PLAIN} --size 64x36 --zones zones.geojson -o words.html --title`, words, "--names", `${words},b`);
  const visit = await Visit.open(t, "words.html", SMALL);
  await visit.awaitViewer();
  assert.equal(await visit.page.title(), words);
  assert.deepEqual(await visit.page.locator("h1, th").allTextContents(), [words, `${words} to b`, words]);
  assert.equal(await visit.page.locator("img").getAttribute("alt"), words);
  assert.ok((await visit.view()).line.includes(`--title '${words.replace("'", "'\\''")}'`));
});
