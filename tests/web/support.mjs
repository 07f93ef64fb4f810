// Runs the program that TERRAMORPH names in a scratch folder, and opens its pages in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../support/chromium.mjs";

const program = resolve(process.env.TERRAMORPH);
const scratch = mkdtempSync(join(tmpdir(), "terramorph-web-"));
process.chdir(scratch);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function run(command, args, options = {}) {
  const result = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1 << 28, ...options });
  assert.equal(result.status, 0, `${result.stderr}`);
  return result;
}

// Words with no blanks in them may be given as one string.
export function terramorph(words, ...more) {
  return run(program, [...words.split(" "), ...more]);
}

// It runs in the page, before its scripts. `hidden` are extensions to go without. With `asGpu`, the
// viewer takes the paths of a GPU. With `lacksWebgl2`, it gets no context.
function disguise({ hidden = [], asGpu = false, lacksWebgl2 = false }) {
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, getSupportedExtensions, getParameter } = gl;
  // Anisotropic filtering takes SwiftShader too long.
  const isHidden = (name) => hidden.includes(name) || name.endsWith("_anisotropic");
  gl.getExtension = function (name) {
    return isHidden(name) ? null : getExtension.call(this, name);
  };
  gl.getSupportedExtensions = function () {
    return getSupportedExtensions.call(this).filter((name) => !isHidden(name));
  };
  gl.getParameter = function (name) {
    const UNMASKED_RENDERER = 0x9246;
    return asGpu && name === UNMASKED_RENDERER ? "a GPU" : getParameter.call(this, name);
  };
  if (lacksWebgl2) HTMLCanvasElement.prototype.getContext = () => null;
}

// A page that is opened from the disk. On closing it must have asked for nothing, and complained of
// nothing: WebGL's errors come as warnings.
export class Visit {
  static async open(test, file, { width = 480, height = 270, browserHas = {}, ...device } = {}) {
    const context = await browser.newContext({ viewport: { width, height }, ...device });
    const visit = new Visit();
    visit.page = await context.newPage();
    visit.page.setDefaultTimeout(120_000);
    const url = pathToFileURL(file).href;
    const complaints = [];
    context.on("request", (request) => {
      if (request.url() !== url && !request.url().startsWith("data:")) complaints.push(request.url());
    });
    visit.page.on("pageerror", (error) => complaints.push(error.message));
    visit.page.on("dialog", (dialog) => complaints.push(dialog.message()));
    visit.page.on("console", (message) => {
      const isAdvice = message.text().includes("Performance");
      if (message.type() !== "log" && !isAdvice) complaints.push(message.text());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(complaints, []);
    });
    await visit.page.addInitScript(disguise, browserHas);
    await visit.page.goto(url);
    return visit;
  }

  async awaitViewer() {
    const reason = () => this.page.locator("#reason").textContent();
    await this.page.waitForFunction(
      () => document.body.matches(".live") || document.querySelector("#reason").textContent.includes("because"),
    );
    assert.doesNotMatch(await reason(), /because/);
  }

  // Until it has had nothing to do for longer than the viewer ever rests between two steps.
  async awaitRest() {
    await this.awaitViewer();
    await this.page.evaluate(async () => {
      const canvas = document.querySelector("canvas");
      for (let calm = 0, frames = 0; performance.now() - calm < 700 || frames < 3; frames++) {
        await new Promise(requestAnimationFrame);
        if (!calm || canvas.getAttribute("aria-busy") === "true") [calm, frames] = [performance.now(), 0];
      }
    });
  }

  // What P prints, as the numbers of each option.
  async view() {
    const printed = this.page.waitForEvent("console", (message) => message.text().startsWith("--"));
    await this.page.keyboard.press("p");
    const line = (await printed).text();
    const view = { line };
    for (const [, name, value] of line.matchAll(/--([a-z-]+)(?: (?!--)(\S+))?/g)) {
      view[name] = /^[-\d]/.test(value) ? value.split(/[,x]/).map(Number) : (value ?? true);
    }
    view.distance = Math.hypot(...view.eye.map((value, i) => value - view.target[i]));
    return view;
  }

  async picture(file) {
    await this.awaitRest();
    await this.page.screenshot({ path: file });
    return file;
  }

  // Each step is the fingers' places, as [x, y, x, y]. After the last they are lifted.
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [i, [x, y, x2, y2]] of steps.entries()) {
      const touchPoints = [{ x, y, id: 0 }, ...(x2 === undefined ? [] : [{ x: x2, y: y2, id: 1 }])];
      await session.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await setTimeout(450); // so that the next is no second tap
  }
}

// A part of a picture, given as ImageMagick takes it, as bytes of RGB.
export function pixels(file, part = "100%") {
  return run("convert", [file, "-crop", part, "-depth", "8", "rgb:-"], { encoding: "buffer" }).stdout;
}

// The mean difference of two pictures, in 255ths.
export function misfit(first, second, part) {
  const [a, b] = [pixels(first, part), pixels(second, part)];
  assert.equal(a.length, b.length);
  return a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
}

export function assertBetween(value, low, high) {
  assert.ok(value >= low && value <= high, `${value} is not from ${low} to ${high}`);
}
