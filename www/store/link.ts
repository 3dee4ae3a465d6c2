// A state as text that is safe in an address and in HTML: "v", the version, "." and then zlib-compressed JSON in base64url.
import * as v from "valibot";
import { fromBase64, toBase64 } from "../bytes.ts";
import { Examples, Shared, VERSION, withoutDefaults } from "./document.ts";
import { migrated } from "./migrations.ts";

const MOST_BYTES = 400_000_000;

const Link = v.object({
  state: Shared,
  /** Opened files by their keys, in base64. */
  files: v.optional(v.record(v.string(), v.pipe(v.string(), v.regex(/^[A-Za-z0-9+/]*={0,2}$/))), {}),
  taught: v.optional(Examples, []),
  play: v.optional(v.boolean(), false),
  /** The state was about the user's own data, which were left out. */
  withheld: v.optional(v.boolean(), false),
});

export type Link = Omit<v.InferOutput<typeof Link>, "files"> & { files: Map<string, Blob> };

export async function encode({ state, files, taught, play, withheld }: Link): Promise<string> {
  const inBase64 = async ([key, file]: [string, Blob]): Promise<string[]> => [
    key,
    toBase64(new Uint8Array(await file.arrayBuffer())),
  ];
  const json = JSON.stringify({
    state: withoutDefaults(Shared, state),
    files: files.size ? Object.fromEntries(await Promise.all([...files].map(inBase64))) : undefined,
    taught: taught.length ? taught : undefined,
    play: play || undefined,
    withheld: withheld || undefined,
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

export async function decode(text: string): Promise<Link> {
  const [, version, body = ""] = text.match(/^v(\d+)\.([\w-]*)/) ?? [];
  if (Number(version) > VERSION) throw new Error("This link is from a later version of Clusterpad.");
  try {
    const packed = new Blob([fromBase64(body.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    const opened = v.parse(
      Link,
      await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped())).json(),
    );
    const files = new Map(Object.entries(opened.files).map(([key, base64]) => [key, new Blob([fromBase64(base64)])]));
    return { ...opened, files, state: migrated(opened.state, Number(version)) };
  } catch {
    throw new Error("This link is damaged, perhaps cut short in an email.");
  }
}
