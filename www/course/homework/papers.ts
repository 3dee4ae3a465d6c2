// Reading what a class has handed in.
import { unzipSync } from "fflate";
import { handInFrom, type Paper } from "../../store/hand-in.ts";

const MOST_BYTES = 2 ** 21;
const MOST_ZIP_BYTES = 2 ** 28;
const TOO_LARGE = "It is too large for a file of answers.";

function paperOf(file: string, bytes?: Uint8Array): Paper {
  try {
    if (!bytes) throw new Error(TOO_LARGE);
    return { file, handIn: handInFrom(new TextDecoder().decode(bytes)), marks: {} };
  } catch (error) {
    return { file, fault: (error as Error).message, marks: {} };
  }
}

/** Course systems give all submissions as one zip. */
function papersInZip(bytes: Uint8Array): Paper[] {
  const names: string[] = [];
  const entries = unzipSync(bytes, {
    filter: ({ name, originalSize }) =>
      !/\/$|^__MACOSX\//.test(name) && names.push(name) > 0 && originalSize <= MOST_BYTES,
  });
  return names.map((name) => paperOf(name, entries[name]));
}

export async function papersIn(file: File): Promise<Paper[]> {
  const isZip = /\.zip$/i.test(file.name);
  try {
    if (file.size > (isZip ? MOST_ZIP_BYTES : MOST_BYTES)) return [paperOf(file.name)];
    const bytes = new Uint8Array(await file.arrayBuffer());
    return isZip ? papersInZip(bytes) : [paperOf(file.name, bytes)];
  } catch {
    return [{ file: file.name, fault: "It could not be read.", marks: {} }];
  }
}
