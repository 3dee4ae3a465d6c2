// The built page in Chromium: its budgets, and what can only be timed there.
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "playwright-core";
import { useBrowsers } from "../scripts/toolchain.ts";
import { file } from "./files.ts";
import { figure, median } from "./measure.ts";

const PAGE = pathToFileURL(resolve("pkg/clusterpad.html")).href;
const SLID = ["kmeans", "dbscan", "agglomerative", "mixture", "hdbscan", "growing-gas"];
const PLAY_SECONDS = Number(process.env.PLAY_SECONDS ?? 30);

/** Records the first picture, long tasks, and the size of each wasm memory, in the page and its worker. */
const PROBE = `
  self.probe = { firstPicture: 0, painted: 0, frame: 0, poster: 0, longest: 0 };
  addEventListener("animationend", ({ target }) => { if (target.matches(".still")) probe.poster = performance.now(); });
  self.Worker = class extends Worker { constructor(url) { super(url); this.addEventListener("message", ({ data }) => { if (data.response?.kind === "frame") probe.frame = performance.now(); }); } };
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) { put.apply(this, given); probe.firstPicture ||= performance.now(); if (probe.frame) probe.painted ||= performance.now(); };
  new PerformanceObserver((list) => { for (const { duration } of list.getEntries()) probe.longest = Math.max(probe.longest, duration); }).observe({ type: "longtask" });
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...given) => { const made = await instantiate(...given); probe.memory = made.exports?.memory ?? probe.memory; return made; };
  const Plain = Blob;
  const spy = "WebAssembly.Instance = class extends WebAssembly.Instance { constructor(...given) { super(...given); self.memory = this.exports.memory; } };";
  self.Blob = class extends Plain { constructor(parts, options) { super(options?.type === "text/javascript" ? [spy, ...parts] : parts, options); } };`;

function row(what: string, value: string): void {
  console.log(`| ${what} | ${value} |`);
}

async function opened(
  browser: Browser,
  reducedMotion: "reduce" | "no-preference" = "reduce",
  idleMs = 0,
): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(PROBE);
  await page.waitForTimeout(idleMs);
  await page.goto(PAGE);
  await page.waitForFunction("probe.firstPicture");
  return page;
}

const press = (page: Page, name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();
const settled = (page: Page): Promise<void> => page.locator("main[aria-busy=false]").waitFor();

async function elapsed(work: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  await work();
  return `${figure(performance.now() - start)} ms`;
}

/** Frames a second over 90 frames, with `each` run in every one. */
async function frameRate(page: Page, each = ""): Promise<string> {
  const times: number[] = await page.evaluate(`(async () => {
    const times = [];
    for (let frame = 0; frame <= 90; frame++) { ${each}; times.push(await new Promise(requestAnimationFrame)); }
    return times;
  })()`);
  return `${Math.round(90_000 / ((times[90] ?? 0) - (times[0] ?? 0)))} frames a second`;
}

const PAN = `document.querySelector(".stage > canvas").dispatchEvent(new KeyboardEvent("keydown", { key: frame % 20 < 10 ? "ArrowLeft" : "ArrowRight" }))`;

const SCROLL = `document.querySelector(".rows").scrollTop += 9000`;

async function memory(page: Page): Promise<string> {
  await page.requestGC();
  const bytes: number[] = await Promise.all([
    page.evaluate<number>("probe.memory.buffer.byteLength + performance.memory.usedJSHeapSize"),
    ...page.workers().map((worker) => worker.evaluate<number>("memory.buffer.byteLength")),
  ]);
  return `${Math.round(bytes.reduce((sum, part) => sum + part) / 1e6)} MB`;
}

async function landing(browser: Browser): Promise<void> {
  // A new window is still starting for a while, and competes for the cores.
  for (const [where, idleMs] of [
    ["an open tab", 1000],
    ["a window that is just starting", 0],
  ] as const) {
    const times: number[] = [];
    for (let visit = 0; visit < 7; visit++) {
      const page = await opened(browser, "no-preference", idleMs);
      times.push(await page.evaluate("probe.firstPicture"));
      await page.close();
    }
    row(`First picture after opening the file, in ${where}`, `${figure(median(times))} ms`);
  }
  const page = await opened(browser);
  const box = (await page.getByLabel("Drawing pad").boundingBox()) ?? { x: 0, y: 0 };
  await page.evaluate(`self.reads = []; addEventListener("pointermove", () => { self.began = performance.now(); }, true);
    addEventListener("pointermove", async () => { await 0; await 0; await 0; document.body.offsetHeight; reads.push(performance.now() - began); })`);
  await page.mouse.move(box.x + 40, box.y + 40);
  await page.mouse.down();
  await page.mouse.move(box.x + 200, box.y + 220, { steps: 40 });
  row("A drawing read and laid out", `${figure(median(await page.evaluate("reads")))} ms`);
  await page.close();
}

/** From a server at 10 Mbit/s, gzipped, with the page's thread slowed four times. */
async function slowly(browser: Browser): Promise<void> {
  const packed = gzipSync(readFileSync("pkg/clusterpad.html"));
  const headers = { "content-type": "text/html", "content-encoding": "gzip" };
  const server = createServer((_, response) => response.writeHead(200, headers).end(packed)).listen(0, "127.0.0.1");
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const tools = await page.context().newCDPSession(page);
  const network = { offline: false, latency: 20, downloadThroughput: 10e6 / 8, uploadThroughput: -1 };
  await tools.send("Network.enable");
  await tools.send("Network.emulateNetworkConditions", network);
  await page.addInitScript(PROBE);
  await page.waitForTimeout(1000);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.waitForFunction("probe.firstPicture");
  const [poster, picture] = await page.evaluate<number[]>("[probe.poster, probe.firstPicture]");
  row(
    "At 10 Mbit/s, slowed four times: the moving poster; the first picture",
    `${figure(poster ?? 0)} ms; ${figure(picture ?? 0)} ms`,
  );
  await page.close();
  server.close();
}

/** From a slider's event to the painting of its result. */
const SLIDE = `(async () => {
  const [slider, times] = [document.querySelector(".setting.main input[type=range]"), []];
  const [middle, frame] = [slider.valueAsNumber, () => new Promise(requestAnimationFrame)];
  for (const offset of [1, 2, 3, 4, 5, 6, 5, 4, 3]) {
    const start = performance.now();
    probe.frame = probe.painted = 0;
    slider.value = middle + offset;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    while (!probe.painted) await frame();
    times.push(probe.painted - start);
    // Not a whole number of frames, so that events come at any time within one.
    await new Promise((rested) => setTimeout(rested, 150 + 2 * times.length));
  }
  return times;
})()`;

async function sliders(browser: Browser): Promise<void> {
  for (const columns of [2, 10]) {
    const page = await opened(browser, "no-preference");
    const buffer = Buffer.from(file("csv", 5000, columns));
    await page.getByLabel("Open a table").setInputFiles({ name: "slid.csv", mimeType: "text/csv", buffer });
    await page.getByText("5,000 rows").first().waitFor();
    const times: string[] = [];
    for (const method of SLID) {
      await page.getByLabel("Method").selectOption(method);
      await press(page, "Skip to the end");
      await settled(page);
      times.push(figure(median(await page.evaluate(SLIDE))));
    }
    row(`A slider's picture on 5,000 × ${columns}: ${SLID.join(", ")}`, `${times.join(", ")} ms`);
    await page.close();
  }
}

async function letters(browser: Browser): Promise<void> {
  const page = await opened(browser, "no-preference");
  await page.getByLabel("Method").selectOption("kmeans");
  await press(page, "Letters");
  await page.getByText(/rows changed cluster/).waitFor();
  row("Playing 20,000 points", await frameRate(page));
  await press(page, "Skip to the end");
  row("Panning 20,000 points", await frameRate(page, PAN));
  row(
    "Seeking in 20,000 points",
    await elapsed(() =>
      page
        .getByLabel("Position in the run")
        .fill("20")
        .then(() => page.getByText("step 20 of").waitFor()),
    ),
  );
  await page.evaluate("probe.longest = 0");
  await page.getByLabel("Axes").selectOption("map");
  await page.getByText("Forming the map").waitFor();
  await page.waitForTimeout(1500);
  const cancelled: number = await page.evaluate(`(async () => {
    const start = performance.now();
    document.querySelector(".progress > button:last-child").click();
    while (document.querySelector(".progress")) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  })()`);
  row("Cancel", `${figure(cancelled)} ms`);
  row("Longest task in the page while t-SNE computes", `${(await page.evaluate("probe.longest")) || "under 50"} ms`);
  await page.close();
}

/** The pictures of a step are fullest on two columns. */
async function flat(browser: Browser): Promise<void> {
  const page = await opened(browser, "no-preference");
  const path = resolve("build/flat.csv");
  const point = (_: unknown, row: number): string =>
    [0.37, 0.59].map((turn) => Math.sin(row * turn) + (row % 7)).join();
  writeFileSync(path, ["x,y", ...Array.from({ length: 20_000 }, point)].join("\n"));
  await page.getByLabel("Open a table").setInputFiles(path);
  await page.getByText("20,000 rows").waitFor();
  for (const method of ["kmeans", "agglomerative", "dbscan", "mixture", "growing-gas"]) {
    await page.getByLabel("Method").selectOption(method);
    await press(page, "Skip to the end");
    await settled(page);
    await press(page, "Play");
    row(`Playing 20,000 × 2, ${method}`, await frameRate(page));
  }
  await page.close();
}

async function million(browser: Browser): Promise<void> {
  const page = await opened(browser);
  const path = resolve("build/million.csv");
  writeFileSync(path, file("csv", 1e6, 4));
  await page.getByLabel("Method").selectOption("kmeans");
  await settled(page);
  await page.evaluate("probe.longest = 0");
  row(
    "Opening and clustering 1,000,000 × 5",
    await elapsed(() =>
      page
        .getByLabel("Open a table")
        .setInputFiles(path)
        .then(() => page.getByText("1,000,000 rows").waitFor()),
    ),
  );
  row("Longest task in the page meanwhile", `${(await page.evaluate("probe.longest")) || "under 50"} ms`);
  row("Panning 1,000,000 points", await frameRate(page, PAN));
  row(
    "Seeking in 1,000,000 points",
    await elapsed(() =>
      page
        .getByLabel("Position in the run")
        .fill("3")
        .then(() => page.getByText("step 3 of").waitFor()),
    ),
  );
  await press(page, "Skip to the end");
  await settled(page);
  const firstLine = page.locator(".rows tbody tr").first();
  row("Opening Rows at 1,000,000", await elapsed(() => press(page, "Rows").then(() => firstLine.waitFor())));
  row("Scrolling in Rows at 1,000,000", await frameRate(page, SCROLL));
  await press(page, "Map");
  await press(page, "Export");
  // The script is offered once it has been checked.
  await page.getByRole("button", { name: "features.csv" }).waitFor();
  for (const name of ["rows.csv", "centres.csv", "features.csv", "map.png", "map.svg"]) {
    row(
      `Exporting ${name} of 1,000,000 rows`,
      await elapsed(() => Promise.all([page.waitForEvent("download"), press(page, name)])),
    );
  }
  await page.close();
}

async function large(browser: Browser): Promise<void> {
  const page = await opened(browser);
  const path = resolve("build/large.csv");
  writeFileSync(path, file("csv", 815_000, 10));
  await page.getByLabel("Method").selectOption("kmeans");
  await page.getByLabel("Open a table").setInputFiles(path);
  await page.getByText("815,000 rows").first().waitFor();
  await settled(page);
  const alone = await memory(page);
  await press(page, "Compare");
  await page.waitForTimeout(1000);
  await page.waitForFunction(() => !document.querySelector(".progress, [aria-busy=true]"));
  row("Memory with a 66 MB table: clustered; in Compare", `${alone}; ${await memory(page)}`);
  await page.close();
}

async function endurance(browser: Browser): Promise<void> {
  const page = await opened(browser);
  const sizes: string[] = [];
  for (let run = 1; run <= 100; run++) {
    await page.getByLabel("Method").selectOption(["kmeans", "growing-gas", "divisive", "som"][run % 4] ?? "");
    await settled(page);
    if ([20, 60, 100].includes(run)) sizes.push(await memory(page));
  }
  row("Memory after 20, 60 and 100 runs", sizes.splice(0).join(", "));
  await page.evaluate(
    `setInterval(() => document.querySelector(".play").textContent === "Play" && document.querySelector(".play").click(), 200)`,
  );
  for (let third = 0; third < 3; third++)
    sizes.push(await page.waitForTimeout((1000 * PLAY_SECONDS) / 3).then(() => memory(page)));
  row(`Memory at each third of ${PLAY_SECONDS} s of play`, sizes.join(", "));
  await page.close();
}

export async function page(): Promise<void> {
  useBrowsers();
  const args = [
    "--enable-precise-memory-info",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  console.log(`\n### The page, in Chromium ${browser.version()} at 1366×768\n\n| Work | Measured |\n|---|--:|`);
  for (const part of [landing, slowly, sliders, letters, flat, million, large, endurance].filter(({ name }) =>
    name.includes(process.env.PART ?? ""),
  ))
    await part(browser);
  await browser.close();
}
