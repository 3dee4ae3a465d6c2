import type { Source } from "../../engine/source.ts";
import { engine } from "../services.ts";

/** A source as it is stored: a table with all of its reading and roles, so that no later guess can change its columns. */
export async function settled(source: Source): Promise<Source> {
  if (source.kind !== "table") return source;
  const preview = await engine.ask("preview", {}, source);
  return preview ? { ...source, reading: preview.reading, roles: preview.columns.map(({ role }) => role) } : source;
}
