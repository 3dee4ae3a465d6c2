import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { load } from "../../pkg/index.js";
import { inPage, SEVEN, visitor } from "./kit.mjs";

const html = readFileSync("pkg/clusterpad.html", "utf8");
const frame = (attributes) => `<iframe title="Clusterpad" ${attributes} width="1200" height="720"></iframe>`;
const OPTIONS = { method: "growing-gas", space: "map", seed: 7 };
const LINK = deflateSync(
  JSON.stringify({
    state: { source: { kind: "sample", name: "penguins" }, options: OPTIONS, folds: { Clusters: true } },
  }),
).toString("base64url");

/** Runs in each engine: every method's labels through the package. */
function everyMethod(pad) {
  const methods = [
    "kmeans",
    "agglomerative",
    "divisive",
    "xmeans",
    "growing-gas",
    "neural-gas",
    "som",
    "spheres",
    "dbscan",
    "mixture",
  ];
  return methods.flatMap((method) =>
    ["features", "map"].map((space) => String(pad.cluster(pad.sample("penguins"), { method, space }).labels)),
  );
}

/** Runs in each browser: the page's clusters, the element's, and the colours of a picture that is dropped on the page. */
async function inAnyBrowser() {
  const until = async (look) => {
    while (!look()) await new Promise((again) => setTimeout(again, 100));
    return look();
  };
  const all = (selector) => [...(frames[0].document?.querySelectorAll(selector) ?? [])];
  const sizes = () => all(".cluster > .quiet").map((size) => Number(size.textContent));
  const found = {
    sizes: await until(() => sizes().length && sizes()),
    element: String(await until(() => document.querySelector("cluster-pad").result?.labels)),
  };
  // Thin black and white stripes, which a true mean makes one grey.
  const canvas = Object.assign(document.createElement("canvas"), { width: 2400, height: 1600 });
  const pen = canvas.getContext("2d");
  for (let x = 0; x < 2400; x += 8) pen.fillRect(x, 0, 2, 1600);
  const file = new frames[0].File([await new Promise((made) => canvas.toBlob(made))], "a.png", { type: "image/png" });
  frames[0].dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { files: [file] } }));
  await until(() => all("#summary")[0].textContent.startsWith("60,000 rows"));
  const { source } = await until(() => frames[0].history.state.state.source.width && frames[0].history.state.state);
  return {
    ...found,
    picture: [source.width, await until(() => all(".cluster [style*=rgb]")[0]?.style.cssText.match(/rgb.*\)/)[0])],
  };
}

const PAGES = {
  "/pad": html,
  "/strict": html,
  "/no-wasm": html,
  "/element.js": readFileSync("pkg/element.js"),
  "/index.js": readFileSync("pkg/index.js"),
  "/course": `${frame('sandbox="allow-scripts" src="/pad"')}${frame(`srcdoc="${html.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`)}<p style="height:3000px"></p>`,
  "/report": `<script src="/element.js"></script><cluster-pad data="iris" method="kmeans" controls="k"></cluster-pad>
    ${frame(`src="/pad#v1.${LINK}"`)}<script type="module">
    import { load } from "/index.js";
    const found = { ...(await (${inAnyBrowser})()), labels: (${everyMethod})(await load()) };
    fetch("/result", { method: "POST", body: JSON.stringify(found) });
  </script>`,
};

const server = createServer(async (request, response) => {
  if (request.url === "/strict")
    response.setHeader(
      "content-security-policy",
      "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:",
    );
  if (request.url === "/no-wasm") response.setHeader("content-security-policy", "script-src 'unsafe-inline'");
  if (request.url === "/result") server.emit("result", JSON.parse(Buffer.concat(await request.toArray())));
  response
    .setHeader("content-type", request.url.endsWith(".js") ? "text/javascript" : "text/html; charset=utf-8")
    .end(PAGES[request.url]);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const origin = `http://127.0.0.1:${server.address().port}`;
after(() => server.close().closeAllConnections());

inPage(
  "works sandboxed and in srcdoc on one page, and leaves its host alone",
  async ({ page }) => {
    const entries = await page.evaluate(() => history.length);
    const [sandboxed, inline] = [0, 1].map((index) => visitor(page, page.frameLocator("iframe").nth(index)));
    await sandboxed.draw(SEVEN);
    await sandboxed.holds("Reading", "7");
    await sandboxed.unfold("Teach it");
    await sandboxed.sees(/will not keep taught characters/);
    await sandboxed.press("Iris");
    await sandboxed.holds("Summary", "150 rows");
    await sandboxed.press("Export");
    await sandboxed.press("rows.csv");
    assert.match(await sandboxed.named("Contents of rows.csv").inputValue(), /Sepal length/);
    await sandboxed.page.keyboard.press("Escape");
    await sandboxed.page.keyboard.press("Escape");
    await sandboxed.open("orte.csv", Buffer.from("Ort;Höhe\nKöln;53\nMünchen;519\nDüren;129\n", "latin1"));
    await sandboxed.holds("Summary", "3 rows");
    await sandboxed.press("Export");
    await sandboxed.press("rows.csv");
    assert.match(await sandboxed.named("Contents of rows.csv").inputValue(), /^Ort;Höhe;Cluster\nKöln;53/);
    await inline.press("Wine");
    await inline.holds("Summary", "178 rows");
    await inline.map.hover();
    const scrolled = await page.evaluate(() => scrollY);
    await page.mouse.wheel(0, 300);
    await page.waitForFunction((before) => scrollY > before, scrolled);
    assert.equal(await page.evaluate(() => history.length), entries);
  },
  { url: `${origin}/course` },
);

inPage(
  "an embed rests while it is off screen",
  async ({ page }) => {
    const first = page.frameLocator("iframe").first();
    await first.getByText(/A new node grew/).waitFor();
    await page.evaluate(() => scrollTo(0, 2500));
    const counter = () => page.waitForTimeout(700).then(() => first.locator(".counter").textContent());
    const resting = await counter();
    assert.equal(await counter(), resting);
    await page.evaluate(() => scrollTo(0, 0));
    await first.locator(".counter").filter({ hasNotText: resting }).waitFor();
  },
  { url: `${origin}/course`, reducedMotion: "no-preference" },
);

inPage(
  "clusters and reads where workers are forbidden",
  async ({ holds, draw }) => {
    await holds("Summary", "9,000 rows");
    await draw(SEVEN);
    await holds("Reading", "7");
  },
  { url: `${origin}/strict` },
);

async function agreesWithNode(start) {
  const result = new Promise((reported) => server.once("result", reported));
  await start(`${origin}/report`);
  const [{ sizes, labels, element, picture }, pad] = [await result, await load()];
  const inNode = pad.cluster(pad.sample("penguins"), OPTIONS);
  assert.deepEqual(
    sizes,
    Array.from({ length: inNode.count }, (_, label) => inNode.labels.filter((own) => own === label).length),
  );
  assert.deepEqual(labels, everyMethod(pad));
  assert.equal(element, String(pad.cluster(pad.sample("iris"), { method: "kmeans", k: 3 }).labels));
  assert.deepEqual(picture, [300, "rgb(191, 191, 191)"]);
}

inPage("Chromium gives the same clusters as Node", ({ page }) => agreesWithNode((url) => page.goto(url)), {
  url: "about:blank",
});

test(
  "Firefox gives the same clusters as Node",
  { skip: !process.env.FIREFOX && "Firefox is not installed", timeout: 120_000 },
  (context) =>
    agreesWithNode((url) => {
      const profile = mkdtempSync(join(tmpdir(), "clusterpad-"));
      // All but this machine's own addresses go to a proxy that is not there, so Firefox calls nobody.
      const offline = {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": 9,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": 9,
        "network.proxy.allow_bypass": false,
        "network.proxy.failover_direct": false,
        "network.dns.disablePrefetch": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
      };
      writeFileSync(
        join(profile, "user.js"),
        Object.entries(offline)
          .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`)
          .join("\n"),
      );
      const firefox = spawn(process.env.FIREFOX, ["--headless", "--no-remote", "--profile", profile, url], {
        stdio: "ignore",
      });
      context.after(() => firefox.kill());
    }),
);

test(
  "WebKit gives the same clusters as Node",
  { skip: !process.env.WEBKIT && "WebKit is not installed", timeout: 120_000 },
  (context) =>
    agreesWithNode((url) => {
      const webkit = spawn("xvfb-run", ["-a", process.env.WEBKIT, "--geometry=1300x1200", url], {
        stdio: "ignore",
        detached: true,
      });
      context.after(() => process.kill(-webkit.pid));
    }),
);

inPage(
  "without scripts, the page shows a picture and says what to do",
  async ({ sees, page }) => {
    await sees(/Download this file and open it on a computer/);
    assert.ok(await page.getByRole("img", { name: "A map of clusters" }).isVisible());
  },
  { javaScriptEnabled: false },
);

inPage(
  "a browser is told what it lacks, and a site what it forbids",
  async ({ page, sees }) => {
    await sees(/This site forbids WebAssembly/);
    await page.addInitScript(() => delete self.DecompressionStream);
    await page.goto(`${origin}/pad`);
    await sees(/This browser lacks compression streams.*Firefox 121, Safari 16\.4/);
  },
  { url: `${origin}/no-wasm` },
);
