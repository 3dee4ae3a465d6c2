// The bytes that go with each kind of source.
import { computed } from "@preact/signals";
import scanned from "../../build/digits.map.gz";
import withDrawn from "../../build/digits-with-drawn.map.gz";
import { unpack } from "../bytes.ts";
import type { Supplier } from "../engine/engine.ts";
import type { Characters } from "../store/characters.ts";
import type { Files } from "../store/files.ts";

const maps: Promise<Blob>[] = [];

/** The t-SNE map of the digits, with or without the drawn ones. */
export function preparedMap(penDrawn = false): Promise<Blob> {
  maps[Number(penDrawn)] ??= unpack(penDrawn ? withDrawn : scanned).then((bytes) => new Blob([bytes]));
  return maps[Number(penDrawn)] as Promise<Blob>;
}

export function supplierOf(files: Files, characters: Characters): Supplier {
  const examples = computed(() => new Blob([JSON.stringify(characters.taught.value)]));
  return {
    sizeOf: (source) => ("file" in source ? files.sizeOf(source.file) : 0),
    async fileOf(source) {
      if ("file" in source) return files.get(source.file);
      // Engines keep data by their source, so an edition that is gone must not get today's examples.
      if (source.kind === "alphabet")
        return source.edition === characters.source.peek().edition ? examples.peek() : undefined;
      return source.name === "digits" ? preparedMap(source.penDrawn) : undefined;
    },
  };
}
