import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { BROWSERS } from "../../www/ui/support.ts";
import { elementFrom, pageFrom, posterFrom } from "../../www/ui/templates.ts";
import { notices } from "./notices.ts";

const PAGE = "www/page/main.tsx";
const USUAL: BuildOptions = {
  bundle: true,
  minify: true,
  target: "es2022",
  loader: { ".gz": "base64", ".txt": "text", ".md": "text", ".html": "text" },
  // The decoder's bindings name their own address, which is never used.
  define: { "import.meta.url": "undefined" },
  write: false,
};

async function bundled(entry: string, options: BuildOptions = {}): Promise<string> {
  return (await build({ ...USUAL, entryPoints: [entry], ...options })).outputFiles?.[0]?.text ?? "";
}

/** One character beyond Latin-1 makes a browser hold megabytes around it in two bytes each. esbuild leaves some in regular expressions. */
function inAscii(text: string, escaped: (hex: string) => string): string {
  return text.replace(/[\u0080-\uffff]/g, (unit) => escaped(unit.charCodeAt(0).toString(16).padStart(4, "0")));
}

/** The package, the page as one file, and the element. The last two have only classic scripts, which run from disk. */
export async function bundle(): Promise<void> {
  mkdirSync("pkg", { recursive: true });
  const { metafile } = await build({
    ...USUAL,
    entryPoints: [PAGE],
    external: ["*.txt", "*.gz"],
    metafile: true,
  });
  const credits = notices(Object.keys(metafile?.inputs ?? {}));
  for (const path of ["build/notices.txt", "pkg/NOTICES.txt"]) writeFileSync(path, credits);

  const banner = { js: `/*!\n${credits.replaceAll("*/", "* /")}*/` };
  writeFileSync(
    "pkg/index.js",
    await bundled("www/package/index.ts", { format: "esm", minify: false, charset: "utf8", banner }),
  );
  const api = readFileSync("www/package/api.d.ts", "utf8").replace(/^import .*\n/m, "");
  writeFileSync("pkg/index.d.ts", readFileSync("build/options.d.ts", "utf8") + api);

  writeFileSync("build/worker.txt", await bundled("www/engine/worker.ts"));
  writeFileSync("build/unpacker.txt", await bundled("www/core/unpacker.ts"));
  const [style, headStart, script] = await Promise.all([
    bundled("www/styles/index.css"),
    bundled("www/core/head-start.ts", { globalName: "headStart" }),
    bundled(PAGE, { globalName: "clusterpad" }),
  ]);
  const program = {
    headStart,
    core: readFileSync("build/core.txt", "utf8"),
    script: inAscii(script, (hex) => `\\u${hex}`),
  };
  const body = inAscii(posterFrom(readFileSync("build/poster.txt", "utf8"), BROWSERS), (hex) => `&#x${hex};`);
  writeFileSync(
    "pkg/clusterpad.html",
    pageFrom(readFileSync("www/index.html", "utf8"), { title: "Clusterpad", link: "", style, program, body }),
  );
  writeFileSync("pkg/element.js", elementFrom(program, style));
}
