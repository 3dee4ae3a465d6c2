// The one place where the page says that something went wrong.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { Refusal } from "../engine/bridge.ts";
import { grouped } from "./format.ts";
import { IconButton } from "./parts/icon.tsx";

interface Message {
  text: string;
  remedy?: { label: string; apply: () => void };
}

export const message = signal<Message | undefined>(undefined);

export function tell(text: string, remedy?: Message["remedy"]): void {
  message.value = { text, remedy };
}

/** Tells of a refusal, and offers a sample where that would help. */
export function tellRefusal(error: Error, useSample: (rows: number) => void): void {
  const rows = error instanceof Refusal ? error.rowLimit : undefined;
  tell(error.message, rows ? { label: `Use ${grouped(rows)} random rows`, apply: () => useSample(rows) } : undefined);
}

export function dismiss(): void {
  message.value = undefined;
}

export function Notice(): JSX.Element {
  const { text, remedy } = message.value ?? {};
  const apply = (): void => {
    dismiss();
    remedy?.apply();
  };
  return (
    <div role="alert" class="notice-place">
      {text && (
        <div class="notice">
          <p>{text}</p>
          {remedy && (
            <button type="button" onClick={apply}>
              {remedy.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
