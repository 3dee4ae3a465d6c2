import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { CACHE } from "../toolchain.ts";

function filesAt(path: string): string[] {
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesAt(join(path, name)))
    : [path];
}

const KEPT = 3;

/**
 * Has `make` fill an empty `folder`, unless that was done with the same `inputs` (files or folders), in any checkout.
 * A copy gets its name last, so a broken-off build is made again.
 */
export async function made(folder: string, inputs: string[], make: () => Promise<void>): Promise<void> {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesAt)) hash.update(readFileSync(file));
  const [shelf, whole] = [join(CACHE, "builds"), { recursive: true, force: true }];
  const copy = join(shelf, hash.digest("hex"));
  rmSync(folder, whole);
  if (existsSync(copy)) {
    utimesSync(copy, new Date(), new Date());
    return cpSync(copy, folder, whole);
  }
  mkdirSync(folder);
  await make();
  cpSync(folder, `${copy}.${process.pid}`, whole);
  renameSync(`${copy}.${process.pid}`, copy);
  const newestFirst = readdirSync(shelf)
    .map((name) => join(shelf, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(KEPT)) rmSync(old, whole);
}
