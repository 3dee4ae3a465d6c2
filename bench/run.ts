// Prints timings as Markdown. Name groups to run only those: npm run bench -- kmeans
import { cpus } from "node:os";
import { kmeans } from "./kmeans.ts";
import { maps } from "./maps.ts";
import { methods } from "./methods.ts";
import { page } from "./page.ts";
import { readers } from "./readers.ts";
import { tables } from "./tables.ts";
import { trees } from "./trees.ts";

const GROUPS: Record<string, () => unknown> = { kmeans, trees, methods, maps, readers, tables, page };

const named = process.argv.slice(2);
if (named.some((name) => !GROUPS[name])) throw new Error(`The groups are ${Object.keys(GROUPS).join(", ")}.`);
console.log(`${cpus()[0]?.model}, Node ${process.versions.node}, one thread.`);
for (const name of named.length ? named : Object.keys(GROUPS)) await GROUPS[name]?.();
