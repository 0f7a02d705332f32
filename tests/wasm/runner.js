// Runs a Rust test program. In WebAssembly it can print nothing, and its first failure is a trap.

import { readFile } from "node:fs/promises";

const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(process.exitCode === 0 ? "the tests pass in WebAssembly" : "a test fails in WebAssembly");
