// Prints how many triangles delatin needs for a square .r16 file.
// Usage: node delatin_mesh.mjs FILE SHARE, where SHARE is the error as a share of full white.
import { readFileSync } from "node:fs";
import Delatin from "delatin";

/**
 * @param {string} path
 * @returns {Float32Array}
 */
function readHeights(path) {
  const { buffer, byteOffset, length } = readFileSync(path);
  return new Float32Array(new Uint16Array(buffer, byteOffset, length / 2));
}

const heights = readHeights(process.argv[2]);
const side = Math.sqrt(heights.length);
const mesher = new Delatin(heights, side, side);
mesher.run(65535 * Number(process.argv[3]));
console.log(mesher.triangles.length / 3);
