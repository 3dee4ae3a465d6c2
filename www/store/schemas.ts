// What both a document and a student's answers are made of.
import * as v from "valibot";

export const Count = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(2 ** 32 - 1));
export const Finite = v.pipe(v.number(), v.finite());
export const Text = v.optional(v.string(), "");

/** The core checks all options; these are the ones that the page also reads. */
export const RunOptions = v.looseObject({
  method: v.string(),
  without: v.optional(v.array(Count)),
  bounds: v.optional(v.array(Finite)),
});

const Action = v.variant("kind", [
  v.object({ kind: v.literal("rows"), values: v.array(Finite) }),
  v.object({ kind: v.literal("place"), prototype: v.optional(Count), at: v.array(Finite) }),
  v.object({ kind: v.literal("remove"), prototype: Count }),
  v.object({ kind: v.literal("resize"), prototype: Count, radius: Finite }),
  v.object({ kind: v.literal("cut"), clusters: Count }),
  v.object({ kind: v.literal("move"), rows: v.array(Count), by: v.array(Finite) }),
]);

export const Changes = v.array(v.object({ step: Count, action: Action }));
