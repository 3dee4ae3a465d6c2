import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { preview } from "vite";
import { inPage } from "../browser/kit.mjs";

const [packed, app] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "clusterpad-")));
const run = (program, ...words) => execFileSync(program, words, { cwd: app, encoding: "utf8" });
const tool = (name) => resolve("node_modules/.bin", name);

// Packed without its scripts, which would build it all again.
const { scripts: _, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
writeFileSync(join(packed, "package.json"), JSON.stringify(manifest));
cpSync("pkg", join(packed, "pkg"), { recursive: true });
writeFileSync(join(app, "package.json"), '{ "type": "module" }');
run("npm", "install", "--offline", run("npm", "pack", "--silent", packed).trim());

const examples = [...readFileSync("docs/api.md", "utf8").matchAll(/```js\n(.*?)```/gs)]
  .map(([, code]) => code)
  .join("\n");

test("the examples in the docs print what they say, and have types", () => {
  writeFileSync(join(app, "examples.js"), examples);
  assert.deepEqual(
    run(process.execPath, "examples.js").trim().split("\n"),
    [...examples.matchAll(/\); \/\/ (.*)/g)].map(([, printed]) => printed),
  );
  writeFileSync(
    join(app, "typed.ts"),
    `${examples}\n// @ts-expect-error\npad.cluster(data, { method: "kmeans", linkage: "ward" });`,
  );
  run(tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts");
  assert.ok(existsSync(join(app, "node_modules/clusterpad/pkg/clusterpad.html")));
});

inPage(
  "it clusters a CSV in a Vite app",
  async ({ page, sees }) => {
    const main =
      'import { load } from "clusterpad"; load().then((pad) => document.body.append(pad.cluster(pad.toData(pad.readTable(new TextEncoder().encode("x\\n1\\n2\\n9"))), { method: "kmeans", k: 2 }).count + " clusters"));';
    writeFileSync(join(app, "index.html"), `<body><script type="module">${main}</script></body>`);
    run(tool("vite"), "build", "--logLevel", "error");
    const server = await preview({ root: app, preview: { host: "127.0.0.1", port: 0 } });
    try {
      await page.goto(server.resolvedUrls.local[0]);
      await sees("2 clusters");
    } finally {
      await server.close();
    }
  },
  { url: "about:blank" },
);
