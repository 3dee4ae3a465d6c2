// Finds or installs the tools, in a cache outside the checkout, and puts them on this process's PATH.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { output, run } from "./shell.ts";

export const CACHE: string = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "clusterpad");
export const TARGET = "wasm32-unknown-unknown";

function prependPath(folder: string): void {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

/** Cargo itself refuses a compiler that is older than the crate asks for. */
export function useRust(): void {
  const libraries = output("rustc", "--print", "target-libdir", "--target", TARGET);
  if (libraries === undefined) {
    console.error("Clusterpad needs Rust. Install it from https://rustup.rs.");
    process.exit(1);
  }
  if (!existsSync(libraries)) run("rustup", "target", "add", TARGET);
}

/** The command must be of the same version as the crate. */
export function useBindgen(): void {
  const version = readFileSync("Cargo.lock", "utf8").match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1] ?? "";
  const folder = join(CACHE, `wasm-bindgen-${version}`);
  prependPath(join(folder, "bin"));
  if (output("wasm-bindgen", "--version")?.endsWith(version)) return;
  run("cargo", "install", "wasm-bindgen-cli", "--version", version, "--locked", "--debug", "--root", folder);
}

function onPath(...names: string[]): string[] {
  return (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
}

/** Sets CHROMIUM for the browser tests, and FIREFOX and WEBKIT if they can be had. */
export function useBrowsers(): void {
  // Chromium without its window and toolbars opens a page a third sooner.
  const findShell = (): string | undefined => onPath("chromium-headless-shell").find(existsSync);
  if (!process.env.CHROMIUM && !findShell()) installFromDebian("chromium-headless-shell");
  const findChromium = (): string | undefined =>
    [
      process.env.CHROMIUM ?? "",
      ...onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
      chromium.executablePath(),
    ].find(existsSync);
  const findFirefox = (): string | undefined =>
    [process.env.FIREFOX ?? "", ...onPath("firefox-esr", "firefox")].find(existsSync);
  if (!findChromium()) run("npx", "playwright-core", "install", "chromium");
  if (!findFirefox()) installFromDebian("firefox-esr");
  const findWebkit = (): string | undefined =>
    [
      process.env.WEBKIT ?? "",
      ...["x86_64", "aarch64"].map((kind) => `/usr/lib/${kind}-linux-gnu/webkit2gtk-4.1/MiniBrowser`),
    ].find((path) => existsSync(path) && onPath("xvfb-run").some(existsSync));
  if (!findWebkit()) installFromDebian("libwebkit2gtk-4.1-0", "xvfb", "xauth");
  process.env.WEBKIT = findWebkit() ?? "";
  process.env.CHROMIUM = findChromium();
  process.env.FIREFOX = findFirefox() ?? "";
}

/** A Python with these packages, which the tests and the benchmark compare against. Returns its path. */
export function pythonWith(...packages: string[]): string {
  const folder = join(CACHE, "python");
  const python = join(folder, process.platform === "win32" ? "Scripts" : "bin", "python");
  const create = (): boolean => output("python3", "-m", "venv", folder) !== undefined;
  if (!output(python, "-m", "pip", "--version") && !create() && !(installFromDebian("python3-venv") && create()))
    run("python3", "-m", "venv", folder);
  if (output(python, "-m", "pip", "show", ...packages)?.match(/^Name: /gm)?.length !== packages.length)
    run(python, "-m", "pip", "install", "-q", ...packages);
  return python;
}

/** Only root can, as in a container. */
export function installFromDebian(...packages: string[]): boolean {
  if (process.getuid?.() !== 0 || !output("cat", "/etc/os-release")?.includes("ID=debian")) return false;
  run("apt-get", "update", "-qq");
  run("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...packages);
  return true;
}
