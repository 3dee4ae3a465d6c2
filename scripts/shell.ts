import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

/** Runs a program with its output shown, and ends this process if it fails. */
export function run(program: string, ...words: string[]): void {
  const { status, error } = spawnSync(program, words, { stdio: "inherit" });
  if (status === 0) return;
  console.error(`Failed: ${program} ${words.join(" ")}${error ? ` (${error.message})` : ""}`);
  process.exit(status ?? 1);
}

/** The same, beside whatever this process does meanwhile. */
export async function runAside(program: string, ...words: string[]): Promise<void> {
  const child = spawn(program, words, { stdio: "inherit" });
  process.once("exit", () => child.kill());
  const [status] = await once(child, "exit");
  if (status !== 0) process.exit(status ?? 1);
}

/** What a program prints, or nothing if it is missing or fails. */
export function output(program: string, ...words: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 26 });
  return status === 0 ? stdout.trim() : undefined;
}
