// @ts-check
// Usage: node run.mjs MODULE.wasm TEXT_FILE
import { readFileSync } from "node:fs";

/** @typedef {{memory: WebAssembly.Memory, buffer(length: number): number, grade(): number, ctest(difficulty: number): number, cloze?(): number}} Calls */
const [module, text] = process.argv.slice(2).map((path) => readFileSync(path));
const calls = /** @type {Calls} */ (new WebAssembly.Instance(new WebAssembly.Module(module)).exports);

/** The module's buffer, at this length. @param {number} length */
function buffer(length) {
  const start = calls.buffer(length);
  return new Uint8Array(calls.memory.buffer, start, length);
}

buffer(text.length).set(text);
console.log(`Grade ${calls.grade().toFixed(1)}`);
console.log(new TextDecoder().decode(buffer(calls.ctest(0.3))));
if (calls.cloze) {
  buffer(text.length).set(text);
  console.log(new TextDecoder().decode(buffer(calls.cloze())));
}
