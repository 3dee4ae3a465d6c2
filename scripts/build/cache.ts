import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function filesAt(path: string): string[] {
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesAt(join(path, name)))
    : [path];
}

/**
 * Has `make` fill an empty `folder`, unless that was done with the same `inputs` (files or folders). The stamp is
 * written last, so a broken-off build is made again.
 */
export async function made(folder: string, inputs: string[], make: () => Promise<void>): Promise<void> {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesAt)) hash.update(readFileSync(file));
  const [key, stamp] = [hash.digest("hex"), join(folder, "inputs.sha256")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === key) return;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await make();
  writeFileSync(stamp, key);
}
