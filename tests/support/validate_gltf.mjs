// Runs Khronos's validator on each file named, and exits 1 on any error or warning.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

for (const path of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  console.log(`${path}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (issues.numErrors + issues.numWarnings > 0) {
    console.error(issues.messages.slice(0, 5));
    process.exitCode = 1;
  }
}
