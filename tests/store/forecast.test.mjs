import assert from "node:assert/strict";
import { test } from "node:test";
import { Forecast } from "../../www/engine/forecast.ts";

test("only long work gets a forecast, from the pace of its present stage", () => {
  const forecast = new Forecast(0);
  assert.equal(forecast.at(100, "Reading", 0.1), undefined);
  assert.equal(forecast.at(1500, "Reading", 0.9), undefined);
  assert.equal(forecast.at(2000, "Growing", 0), undefined);
  assert.deepEqual(forecast.at(4000, "Growing", 0.125), { gone: 4, left: 14 });
  assert.deepEqual(forecast.at(5000, "Settling"), { gone: 5, left: undefined });
});

test("work without a known end is long once ten seconds have gone", () => {
  const forecast = new Forecast(0);
  assert.equal(forecast.at(9000, "Settling"), undefined);
  assert.deepEqual(forecast.at(11_000, "Settling"), { gone: 11, left: undefined });
});
