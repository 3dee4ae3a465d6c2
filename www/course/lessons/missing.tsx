import type { JSX } from "preact";
import type { NamedSource } from "../../store/document.ts";
import { FileButton } from "../../ui/fields.tsx";
import { useWorkspace } from "../../workspace/context.ts";

/** Asks for the file of a step's `source`, if that is not in this tab. */
export function Missing({ source, onFound }: { source?: NamedSource; onFound: () => void }): JSX.Element | null {
  const { files, opening } = useWorkspace();
  // This changes whenever a file has been tried.
  opening.file.value;
  if (!source || !("file" in source) || files.has(source.file)) return null;
  const take = async ([file]: File[]): Promise<void> => {
    if (file && (await opening.supply(source, file))) onFound();
  };
  return (
    <div class="trouble row">
      <p>This lesson is about “{source.name}”, which is not here.</p>
      <FileButton label={`Open “${source.name}”`} onFiles={take} />
    </div>
  );
}
