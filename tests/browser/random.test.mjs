// A seeded visitor does whatever comes to mind. SEED and ACTIONS try other walks.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { load } from "../../pkg/index.js";
import { inPage, MOVING, SEVEN } from "./kit.mjs";

const [SEED, ACTIONS] = [Number(process.env.SEED ?? 1), Number(process.env.ACTIONS ?? 120)];
const SCALES = { "Not scaled": "none", standardised: "standard", "scaled to 0–1": "range", whitened: "whiten" };
const pad = await load();

/** Park and Miller's generator. */
let state = SEED;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const pick = (items) => items[Math.floor(random() * items.length)];

function table(rows) {
  const line = (_, row) =>
    `R${row},${(row % 3) * 5 + random().toFixed(2) * 2},${(row % 2) * 70 + Math.round(random() * 300) / 10},${"ab"[row % 2]}`;
  return ["name,x,y,class", ...Array.from({ length: rows }, line)].join("\n");
}

/** Runs in the page: all that a visitor can see of their work, or nothing while some of it is on its way. */
function seen() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isBusy = all("[aria-busy=true], .progress").length || /Pause|training \d/.test(document.body.innerText);
  if (isBusy || !all("main[aria-busy=false]").length) return undefined;
  return {
    texts: all("#summary, .sentence, .trouble, .counter, .cards small, .pair .fading, .sheet, .verdict output").map(
      (part) => part.textContent,
    ),
    pressed: all("[aria-current=true], :is(.thumbnails, .cards) [aria-pressed=true]").map(
      (button) => button.firstChild?.textContent + button.textContent,
    ),
    fields: all("main :is(select, input:not([type=file]))").map((field) =>
      field.type === "checkbox" ? field.checked : field.value,
    ),
  };
}

/** Each is what it needs on the page, whether it is a step to undo, and the doing. */
function actionsOf({ page, press, open, sees, named, paint, draw, drag, map, type, setRole }) {
  const anyOption = async (select) =>
    select.selectOption({ index: Math.floor(random() * (await select.locator("option").count())) });
  const anyOf = async (locator) => locator.nth(Math.floor(random() * (await locator.count()))).click();
  const tool = (name) => page.locator(".segments").getByRole("button", { name });
  const select = (name) => page.getByLabel(name, { exact: true }).and(page.locator("select")).first();
  const [samples, views] = [page.locator(".thumbnails"), page.getByRole("navigation")];
  const tabs = page.getByRole("group", { name: "Figure" }).getByRole("button");
  let opened = 0;
  const openTable = async () => {
    await open(`${++opened}.csv`, table(30 + opened));
    await sees(`“${opened}.csv” stays`);
  };
  const changeRole = async () => {
    await press("Columns and format…");
    await setRole("y", pick(["Feature", "Ignored"]));
    await press("Use this table");
  };
  const placeCentre = async () => {
    await tool(/Centres|Spheres/).click();
    await drag(map, [[0.2 + 0.6 * random(), 0.2 + 0.6 * random()]]);
    await page.waitForTimeout(150);
  };
  const fillGrid = async () => {
    await press("Run");
    await page.locator(".progress").waitFor({ state: "detached" });
  };
  const [k, cut, endings, cells] = [
    page.getByRole("spinbutton", { name: "Clusters" }),
    named("Cut of the dendrogram"),
    page.locator(".in-force button"),
    page.locator(".result"),
  ];
  const forward = page.getByRole("button", { name: /^Step: /, disabled: false });
  const slider = page.getByRole("slider", { name: /, slider$/ });
  const ticks = page.locator(".ticks input, .wide-view fieldset.plain input");
  return {
    sample: [
      samples,
      true,
      () =>
        samples.getByRole("button", { name: pick(["Iris", "Blobs", "Moons", "By hand", "Towns", "Paint"]) }).click(),
    ],
    table: [samples, true, openTable],
    role: [page.getByRole("button", { name: "Columns and format…" }), true, changeRole],
    method: [select("Method"), true, () => anyOption(select("Method"))],
    kmeans: [select("Method"), true, () => select("Method").selectOption(pick(["kmeans", "agglomerative"]))],
    k: [
      k,
      true,
      () =>
        k
          .first()
          .fill(String(pick([0, 2, 3, 4, 6])))
          .then(() => k.first().press("Enter")),
    ],
    forward: [forward, false, () => forward.click()],
    slide: [slider, true, () => slider.first().press(pick(["ArrowLeft", "ArrowRight"]))],
    figure: [tabs, false, () => anyOf(tabs)],
    map: [tool(/^Map$/), false, () => tool(/^Map$/).click()],
    distance: [select("Distance"), true, () => anyOption(select("Distance"))],
    scale: [select("Scaling"), true, () => anyOption(select("Scaling"))],
    tick: [ticks, true, () => anyOf(ticks)],
    paint: [tool("Paint"), true, () => paint(0.2 + 0.6 * random(), 0.2 + 0.6 * random())],
    centre: [tool(/Centres|Spheres/), true, placeCentre],
    cut: [cut, true, () => cut.press(pick(["ArrowUp", "ArrowDown"]))],
    end: [endings, true, () => anyOf(endings)],
    draw: [named("Drawing pad"), true, () => draw(SEVEN)],
    seeds: [named("Seeds"), true, () => type("Seeds", pick([1, 2]))],
    cell: [cells, true, () => anyOf(cells)],
    step: [page.getByLabel("Timeline"), false, () => press(pick(["Step back", "Back to the start", /^(Play|Pause)$/]))],
    view: [
      views,
      false,
      () => views.getByRole("button", { name: pick(["Cluster", "Cluster", "Read", "Compare"]) }).click(),
    ],
    back: [page.locator(".wide-view"), false, () => views.getByRole("button", { name: "Cluster" }).click()],
    tab: [tool("Grid of runs"), false, () => tool(pick(["Side by side", "Grid of runs", "Drop a feature"])).click()],
    grid: [page.getByRole("button", { name: "Run", exact: true, disabled: false }), false, fillGrid],
    reader: [page.locator(".cards"), false, () => anyOf(page.locator(".cards > button"))],
    undo: [page.getByRole("button", { name: "Undo", exact: true, disabled: false }), false, () => press("Undo")],
    redo: [page.getByRole("button", { name: "Redo", exact: true, disabled: false }), false, () => press("Redo")],
  };
}

/** Skips to the end of a run that plays, and returns what is then seen. */
async function settled({ page }) {
  const atRest = `(() => {
    if (document.querySelector(".play")?.textContent === "Pause") document.querySelector("[aria-label='Skip to the end']").click();
    const [before, now] = [self.lastSeen, (${seen})()];
    self.lastSeen = JSON.stringify(now);
    self.calm = now && self.lastSeen === before ? self.calm + 1 : 0;
    return self.calm > 2 && now;
  })()`;
  await page.evaluate("self.lastSeen = undefined");
  return (await page.waitForFunction(atRest)).jsonValue();
}

async function becomes(user, wanted, message) {
  for (let tries = 0; tries < 10 && !isDeepStrictEqual(await settled(user), wanted); tries++)
    await user.page.waitForTimeout(200);
  assert.deepEqual(await settled(user), wanted, message);
}

const inOrderMet = (labels) => labels.map((label) => (label < 0 ? -1 : labels.indexOf(label)));

/** Returns whether the package could be asked too: it knows nothing of what was done during a run. */
async function checkExport({ page, named, press, save }, message) {
  const summary = await named("Summary").textContent();
  const [, rows, columns, clusters] = summary
    .replaceAll(/(?<=\d),(?=\d)/g, "")
    .match(/^(\d+) rows?, (\d+) columns?, (\d+) cluster/)
    .map(Number);
  await press("Export");
  const [header, ...lines] = String(await save("rows.csv"))
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  await press("Close");
  const arrived = lines.filter((cells) => cells.at(-1));
  const labels = arrived.map((cells) => (Number(cells.at(-1)) || 0) - 1);
  assert.deepEqual([arrived.length, new Set(labels.filter((label) => label >= 0)).size], [rows, clusters], message);

  const { options, changes, step, source } = await page.evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    return JSON.parse(sessionStorage.getItem(`clusterpad.visit.${history.state.visit}`)).document;
  });
  if (step !== null || changes.some((change) => change.step || change.action.kind !== "rows")) return false;
  const isFeature = (name, column) =>
    !/^(name|class|cluster)$/i.test(name.trim()) && source.roles?.[column] !== "ignored";
  const features = header.flatMap((name, column) => (isFeature(name, column) ? [column] : []));
  assert.equal(features.length - (options.without?.length ?? 0), columns, message);
  const values = Float64Array.from(arrived.flatMap((cells) => features.map((column) => cells[column])));
  const scale = Object.entries(SCALES).find(([words]) => summary.includes(words))[1];
  const found = pad.cluster({ values, columns: features.length }, { ...options, scale });
  assert.deepEqual(inOrderMet([...found.labels]), inOrderMet(labels), message);
  return true;
}

inPage(
  "through many random actions, Summary, export and package agree, Undo undoes, and a reload changes nothing",
  async (user) => {
    const { page, press, unfold, named } = user;
    await press("Blobs");
    for (const title of ["Settings", "More", "Features"]) await unfold(title);
    const [actions, trail, checks] = [
      Object.entries(actionsOf(user)),
      [],
      { undo: 0, reload: 0, export: 0, package: 0 },
    ];
    let before = await settled(user);
    while (trail.length < ACTIONS) {
      const [name, [needs, isEdit, act]] = pick(actions);
      if (!(await needs.count())) continue;
      trail.push(name);
      const message = `seed ${SEED}, action ${trail.length}: … ${trail.slice(-8).join(", ")}`;
      await act().catch((error) => assert.fail(`${message}: ${error.message}`));
      const now = await settled(user);
      if (isEdit && !isDeepStrictEqual(now, before) && random() < 0.3) {
        await page.keyboard.press("Control+z");
        await becomes(user, before, `Undo, ${message}`);
        await press("Redo");
        await becomes(user, now, `Redo, ${message}`);
        checks.undo++;
      }
      if (random() < 0.06) {
        await page.reload();
        await becomes(user, now, `Reload, ${message}`);
        checks.reload++;
      }
      const hasClusters = await named("Summary")
        .filter({ hasText: /^[1-9].*\d cluster/ })
        .count();
      if (hasClusters && random() < 0.25) {
        checks.package += await checkExport(user, `Export, ${message}`);
        checks.export++;
      }
      before = now;
    }
    assert.ok(
      Object.values(checks).every((count) => count >= ACTIONS / 40),
      JSON.stringify(checks),
    );
  },
  MOVING,
);
