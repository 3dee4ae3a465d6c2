// A state as text that is safe in an address and in HTML: "v", the version, "." and then zlib-compressed JSON in base64url.
import * as v from "valibot";
import { fromBase64, toBase64 } from "../../bytes.ts";
import { files } from "../../engine/bridge.ts";
import { filesOf, hasTexts, lessonOf } from "../lessons/library.ts";
import { borrow } from "../pad/taught.ts";
import { LANDING, type State } from "../state.ts";
import { type Example, MOST_EXAMPLES, migrated, Saved, VERSION, Whole, withoutDefaults } from "./format.ts";
import { settled } from "./settled.ts";

export type Opened = v.InferOutput<typeof Saved>;

const MOST_BYTES = 400_000_000;

export interface Extras {
  /** Whether the user's own table, picture, texts and lesson go in. */
  own: boolean;
  taught?: Example[];
  play?: boolean;
}

/** The keys of the opened files that a state or its lesson is about. */
export function ownFiles({ source, lesson }: State): string[] {
  return [...new Set([...("file" in source ? [source.file] : []), ...filesOf(lesson)])];
}

export function hasOwnData(state: State): boolean {
  return ownFiles(state).length > 0 || state.read.texts !== null || hasTexts(state.lesson);
}

/** All that `own` puts in a link, in words. */
export function ownDataNames({ source, lesson, read }: State): string {
  const sources = [source, ...(lessonOf(lesson)?.steps.map(({ scene }) => scene?.source) ?? [])];
  const names = new Set(sources.flatMap((one) => (one && "file" in one ? [`“${one.name}”`] : [])));
  if (read.texts || hasTexts(lesson)) names.add("my texts");
  return new Intl.ListFormat("en-GB").format(names);
}

/** Bounds, moved centres and painted rows all give away a table's values, so they go with it. */
function withoutOwnData(state: State): State {
  const read = { ...state.read, texts: null };
  const lesson = filesOf(state.lesson).length || hasTexts(state.lesson) ? null : state.lesson;
  if (!("file" in state.source)) return { ...state, read, lesson };
  const { view, parts, present, strokes, cells, alphabet } = state;
  return {
    ...LANDING,
    view,
    parts,
    present,
    strokes,
    cells,
    alphabet,
    lesson,
    options: { method: state.options.method },
  };
}

export async function encode(state: State, { own, taught, play }: Extras): Promise<string> {
  const kept = own ? { ...state, source: await settled(state.source) } : withoutOwnData(state);
  const json = JSON.stringify({
    state: withoutDefaults(Whole, { ...kept, draft: null }),
    files: own
      ? Object.fromEntries(
          ownFiles(state).flatMap((key) => (files.has(key) ? [[key, toBase64(files.get(key) as Uint8Array)]] : [])),
        )
      : undefined,
    taught: taught?.slice(0, MOST_EXAMPLES),
    play: play || undefined,
    withheld: (!own && hasOwnData(state)) || undefined,
  });
  const packed = await new Response(
    new Blob([json]).stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  return `v${VERSION}.${toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Breaks off a stream that would fill the memory. */
function capped(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, next) {
      bytes += chunk.length;
      if (bytes > MOST_BYTES) next.error(new Error("Too large."));
      else next.enqueue(chunk);
    },
  });
}

/** Also makes the files and characters that come with it available. */
export async function decode(text: string): Promise<Opened> {
  const [, version, body = ""] = text.match(/^v(\d+)\.([\w-]*)/) ?? [];
  if (Number(version) > VERSION)
    throw new Error("This link is from a later version of Clusterpad, so the page opens afresh.");
  try {
    const packed = new Blob([fromBase64(body.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    const opened = v.parse(
      Saved,
      await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped())).json(),
    );
    for (const [key, base64] of Object.entries(opened.files)) files.set(key, fromBase64(base64));
    borrow(opened.taught);
    return { ...opened, state: migrated(opened.state, Number(version)) };
  } catch {
    throw new Error("This link is damaged, perhaps cut short in an email, so the page opens afresh.");
  }
}
