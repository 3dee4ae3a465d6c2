// The licences and credits that every copy must carry, from what is really linked and bundled.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { output } from "../shell.ts";
import { TARGET } from "../toolchain.ts";

interface Library {
  name: string;
  folder: string;
  licence: string;
  authors: string[];
}

const OWN = readFileSync("LICENSE", "utf8").trim();
const MIT_TERMS = OWN.slice(OWN.indexOf("Permission"));

function crates(): Library[] {
  const options = ["--locked", "--target", TARGET, "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const linked = output("cargo", "tree", ...options)?.split("\n") ?? [];
  const metadata = output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", TARGET);
  const all: { name: string; version: string; manifest_path: string; license: string; authors: string[] }[] =
    JSON.parse(metadata ?? "").packages;
  return all
    .filter(({ name, version }) => linked.slice(1).some((line) => `${line} `.startsWith(`${name} v${version} `)))
    .map(({ name, manifest_path, license, authors }) => ({
      name,
      folder: dirname(manifest_path),
      licence: license,
      authors,
    }));
}

function packages(bundled: string[]): Library[] {
  const folders = new Set(bundled.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [...folders].map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { name, folder, licence: license, authors: [] };
  });
}

/** Where there is a choice of licences, MIT is taken. */
function textsOf({ name, folder, licence, authors }: Library): string[] {
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|copying|notice)/i.test(file));
  const hasChoice = /MIT/.test(licence) && / OR |\//.test(licence);
  const taken = files.filter((file) => !(hasChoice && /apache|zlib|unlicense|copying|bsd/i.test(file)));
  if (taken.length) return taken.map((file) => readFileSync(join(folder, file), "utf8"));
  if (!/MIT|CC0/.test(licence)) throw new Error(`${name} is under ${licence}, and has no file with its terms.`);
  const holders = authors.map((author) => author.replace(/ <.*/, "")).join(", ") || `the authors of ${name}`;
  return [/MIT/.test(licence) ? `Copyright ${holders}\n\n${MIT_TERMS}` : "Dedicated to the public domain (CC0)."];
}

function flowed(text: string): string {
  return text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, " ").trim())
    .join("\n");
}

/** The MIT licence stands once, and each library under it has its own copyright lines. */
export function notices(bundled: string[]): string {
  const entries = [...crates(), ...packages(bundled)]
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((library) => {
      const texts = textsOf(library).map((text) =>
        flowed(text)
          .replace(flowed(MIT_TERMS), "Under the MIT terms above.")
          .replace(/^(The )?MIT License.*\n/i, ""),
      );
      return [`${library.name} (${library.licence})`, ...texts].join("\n");
    });
  const within = [
    "Rust's standard library (MIT OR Apache-2.0)\nCopyright The Rust Project Developers",
    "brotli-decompressor, within brotli-dec-wasm (BSD-3-Clause OR MIT)\nCopyright (c) 2016 Dropbox, Inc.",
  ].map((notice) => `${notice}\nUnder the MIT terms above.`);
  const data = readFileSync("data/CREDITS.txt", "utf8").trim();
  return `${["CLUSTERPAD", flowed(OWN), "DATA", data, "LIBRARIES", ...within, ...new Set(entries)].join("\n\n")}\n`;
}
