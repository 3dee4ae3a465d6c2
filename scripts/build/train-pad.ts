// Trains the pad on the alphabet that is named on the command line.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { initSync, Pad } from "../../build/clusterpad.js";

const alphabet = process.argv[2] ?? "";
console.log(`Training the pad on ${alphabet}`);
initSync({ module: readFileSync("build/clusterpad_bg.wasm") });
writeFileSync(`build/${alphabet}.reader.gz`, gzipSync(Pad.train(alphabet), { level: 9 }));
