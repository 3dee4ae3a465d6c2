import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

export const PAGE = pathToFileURL(resolve("pkg/clusterpad.html")).href;
export const MOVING = { reducedMotion: "no-preference" };
export const SEVEN = [
  [0.25, 0.2],
  [0.5, 0.2],
  [0.75, 0.2],
  [0.6, 0.5],
  [0.45, 0.85],
];
export const HEART = [
  [0.5, 0.35],
  [0.35, 0.2],
  [0.2, 0.35],
  [0.5, 0.85],
  [0.8, 0.35],
  [0.65, 0.2],
  [0.5, 0.35],
];

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
const folder = mkdtempSync(join(tmpdir(), "clusterpad-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

/** Writes a file among the test's others, and gives its address. */
export function saved(name, contents) {
  writeFileSync(join(folder, name), contents);
  return pathToFileURL(join(folder, name)).href;
}

/** What a visitor does, in a page or a frame. */
export function visitor(page, frame = page) {
  const named = (name) => frame.getByLabel(name, { exact: true }).filter({ visible: true }).last();
  const button = (name) => frame.getByRole("button", { name, exact: typeof name === "string" }).first();
  const drag = async (target, points) => {
    await target.scrollIntoViewIfNeeded();
    const box = await target.boundingBox();
    const moveTo = ([x, y]) => page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 3 });
    await moveTo(points[0]);
    await page.mouse.down();
    for (const point of points.slice(1)) await moveTo(point);
    await page.mouse.up();
  };
  /** One touch along `points`, each a share of the pad. */
  const touch = async (points) => {
    await named("Drawing pad").scrollIntoViewIfNeeded();
    const [box, input] = [await named("Drawing pad").boundingBox(), await page.context().newCDPSession(page)];
    for (const [index, [x, y]] of points.entries()) {
      const touchPoints = [{ x: box.x + x * box.width, y: box.y + y * box.height }];
      await input.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  return {
    page,
    touch,
    named,
    button,
    drag,
    map: frame.locator(".stage > canvas").first(),
    press: (name) => button(name).click(),
    choose: (name, value) => named(name).selectOption(value),
    unfold: (title) => frame.locator("summary", { hasText: title }).first().click(),
    sees: (text) => frame.getByText(text).filter({ visible: true }).first().waitFor(),
    holds: (name, text) => named(name).filter({ hasText: text }).waitFor(),
    draw: (points) => drag(named("Drawing pad"), points),
    async type(name, value) {
      await named(name).fill(String(value));
      await named(name).press("Enter");
    },
    /** In the list of columns, which the dialog keeps folded for a table that is open. */
    async setRole(column, role) {
      const dialog = frame.getByRole("dialog");
      const place = (await dialog.count()) ? dialog : frame;
      await place
        .locator(".column-list, summary")
        .filter({ hasText: /Roles|Tick columns/ })
        .first()
        .waitFor();
      for (const folded of await dialog.locator("details:not([open]) > summary").all()) await folded.click();
      await place.locator(".column-list").getByRole("checkbox", { name: column, exact: true }).check();
      await place.locator(".column-list").getByRole("button", { name: role, exact: true }).click();
      await place.getByLabel(`Role of ${column}`, { exact: true }).filter({ hasText: role }).waitFor();
    },
    async finish() {
      await button("Skip to the end").click();
      await frame.locator("main[aria-busy=false]").waitFor();
    },
    /** Paints a short dash in the map around a point. */
    async paint(x, y) {
      const before = await named("Summary").textContent();
      await frame.locator(".segments").getByRole("button", { name: "Paint" }).click();
      await drag(frame.locator(".stage > canvas").first(), [
        [x - 0.02, y - 0.03],
        [x + 0.02, y + 0.03],
        [x + 0.02, y - 0.03],
        [x - 0.02, y + 0.03],
      ]);
      await named("Summary")
        .filter({ hasNotText: new RegExp(`^${before.split(" ")[0]} `) })
        .waitFor();
    },
    async save(name) {
      const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return readFileSync(await download.path());
    },
    open: (name, contents, label = "Open a table") =>
      frame
        .getByLabel(label, { exact: true })
        .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) }),
  };
}

/** A test in a fresh page. It also fails on any uncaught error, and on any request beyond this machine. */
export function inPage(title, use, { url = PAGE, expectedErrors, ...device } = {}) {
  test(title, async () => {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      reducedMotion: "reduce",
      ...device,
    });
    const faults = [];
    context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    context.on("weberror", (error) => faults.push(error.error().stack));
    await context.route(/^https?:\/\/(?!127\.0\.0\.1[:/])/, (route) => {
      faults.push(route.request().url());
      return route.abort();
    });
    try {
      const page = await context.newPage();
      await page.goto(url);
      await use(visitor(page));
    } finally {
      await context.close();
      assert.deepEqual(
        faults.filter((fault) => !expectedErrors?.test(fault)),
        [],
      );
    }
  });
}

/** Nothing on the page is still being computed. */
export async function idle(page) {
  await page.waitForFunction(() => {
    self.calmFrames = document.querySelector("[aria-busy=true]") ? 0 : (self.calmFrames ?? 0) + 1;
    return self.calmFrames % 6 === 5;
  });
}

/** A link to a state. */
export function linkTo(state) {
  return `${PAGE}#v3.${deflateSync(JSON.stringify({ state })).toString("base64url")}`;
}

/** A CSV of three groups of points. */
export function threeGroups(rows) {
  const line = (_, row) => `${(row % 3) * 9 + ((row * 7) % 13) / 13},${(row % 3 === 1) * 9 + ((row * 5) % 11) / 11}`;
  return ["x,y", ...Array.from({ length: rows }, line)].join("\n");
}
