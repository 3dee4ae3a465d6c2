// Answers as SCORM 1.2's `cmi.suspend_data`: "v1." and then deflated JSON in base64.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";
import { fromBase64, toBase64 } from "../../bytes.ts";
import { Sheet } from "../../store/questions.ts";

const MOST_CHARACTERS = 4096;
const PREFIX = "v1.";

type Answers = Sheet["answers"];

/** Leaves out the longest answers until the rest fit, and gives the ids of those. */
export function suspended(answers: Answers): [text: string, leftOut: string[]] {
  const size = (entry: unknown): number => JSON.stringify(entry).length;
  const longestFirst = Object.entries(answers).sort((a, b) => size(b) - size(a));
  for (let dropped = 0; ; dropped++) {
    const json = JSON.stringify(Object.fromEntries(longestFirst.slice(dropped)));
    const text = PREFIX + toBase64(deflateSync(strToU8(json), { level: 9 }));
    if (text.length <= MOST_CHARACTERS) return [text, longestFirst.slice(0, dropped).map(([id]) => id)];
  }
}

/** Throws if the `text` is damaged, or from a later version. */
export function resumed(text: string): Answers {
  if (!text) return {};
  if (!text.startsWith(PREFIX)) throw new Error("Not version 1.");
  return v.parse(Sheet.entries.answers, JSON.parse(strFromU8(inflateSync(fromBase64(text.slice(PREFIX.length))))));
}
