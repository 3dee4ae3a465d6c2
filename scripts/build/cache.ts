import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function filesAt(path: string): string[] {
  return statSync(path).isDirectory()
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesAt(join(path, name)))
    : [path];
}

/** Writes `build/<name>`, unless it was made from the same `inputs` (files or folders) before. */
export async function made(
  name: string,
  inputs: string[],
  make: () => Uint8Array | Promise<Uint8Array>,
): Promise<void> {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap(filesAt)) hash.update(readFileSync(file));
  const [key, stamp] = [hash.digest("hex"), `build/${name}.inputs`];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === key) return;
  console.log(`Making ${name}`);
  mkdirSync("build", { recursive: true });
  writeFileSync(`build/${name}`, await make());
  writeFileSync(stamp, key);
}
