// Other people's libraries, installed outside the checkout. They are no dependency of the product.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { run } from "../scripts/shell.ts";
import { CACHE } from "../scripts/toolchain.ts";

export const PEERS: string = join(CACHE, "peers");

export function npmPeer<T>(name: string, version: string): T {
  if (!existsSync(join(PEERS, "node_modules", name))) {
    run("npm", "install", "--silent", "--ignore-scripts", "--prefix", PEERS, `${name}@${version}`);
  }
  return createRequire(join(PEERS, "index.js"))(name);
}
