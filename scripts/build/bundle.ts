import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";

async function bundled(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    charset: "utf8",
    loader: { ".gz": "base64", ".txt": "text", ".md": "text", ".html": "text" },
    ...options,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** The package, and the page as one file. Both are classic scripts where they must run from disk. */
export async function bundle(): Promise<void> {
  mkdirSync("pkg", { recursive: true });
  writeFileSync("pkg/index.js", await bundled("www/package/index.ts", { format: "esm", minify: false }));
  const api = readFileSync("www/package/api.d.ts", "utf8").replace(/^import .*\n/m, "");
  writeFileSync("pkg/index.d.ts", readFileSync("build/options.d.ts", "utf8") + api);

  writeFileSync("build/worker.txt", await bundled("www/engine/worker.ts"));
  const [style, script] = await Promise.all([bundled("www/styles/index.css"), bundled("www/page/main.tsx")]);
  const page = readFileSync("www/index.html", "utf8")
    .replace("</style>", () => `${style}</style>`)
    .replace("<script></script>", () => `<script>${script}</script>`);
  writeFileSync("pkg/clusterpad.html", page);
}
