// The machine's own Chromium, drawing on the CPU.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launchChromium() {
  return chromium.launch({
    executablePath: process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
