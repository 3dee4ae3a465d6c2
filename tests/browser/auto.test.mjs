import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inPage, MOVING } from "./kit.mjs";

const WINE = readFileSync("data/wine.csv");
// Steps of two irrational sizes fill a square evenly.
const CLOUD = ["a,b", ...Array.from({ length: 200 }, (_, row) => `${(row * 0.754878) % 1},${(row * 0.56984) % 1}`)];

inPage(
  "a table opens with the automatic method, which shows its candidates and hands over to the winner",
  async ({ open, sees, holds, press, named, finish, page }) => {
    await open("wine.csv", WINE);
    await sees(/The structure is .* Chose k-means, because/);
    await holds("Summary", "178 rows, 13 columns, 3 clusters");
    await sees("Candidates");
    const score = await page.getByText(/^ARI \S+ on/).innerText();
    await press("Step back");
    await sees(/nothing to try for mixtures/);
    await finish();
    await press("Carry on with k-means");
    await sees(/^Kept start/);
    await sees(score);
    assert.equal(await named("Method").inputValue(), "kmeans");

    await open("cloud.csv", CLOUD.join("\n"));
    await sees(/no natural groups/);
    await holds("Summary", "200 rows, 2 columns, 1 cluster");
    await press(/^Divide them into/);
    await holds("Summary", /[2-4] clusters/);
  },
  MOVING,
);

inPage(
  "a method that the visitor chose stays, and explains a single cluster",
  async ({ open, sees, choose, named }) => {
    await choose("Method", "xmeans");
    await choose("Method", "growing-gas");
    await open("cloud.csv", CLOUD.join("\n"));
    await sees(/Nothing parts the network/);
    assert.equal(await named("Method").inputValue(), "growing-gas");
  },
);
