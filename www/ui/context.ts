// What widgets share within one page. They know no feature, so the page tells them the little that they need.
import { signal } from "@preact/signals";
import { createContext, type RefObject } from "preact";
import { useContext } from "preact/hooks";

export interface Offer {
  label: string;
  apply: () => void;
}

/** A figure or a table on screen that can be saved. */
export type Exportable = { name: string } & (
  | { canvas: RefObject<HTMLCanvasElement | null> }
  | { svg: () => string }
  | { rows: () => string[][] }
);

export interface Preferences {
  /** None if the folder has been neither opened nor closed. */
  isOpen(id: string): boolean | undefined;
  setOpen(id: string, open: boolean): void;
  isPresenting(): boolean;
  isFigure(): boolean;
}

export class Ui {
  readonly notice = signal<{ text: string; offer?: Offer; isWarning: boolean } | undefined>(undefined);
  readonly exportables = signal<{ current: Exportable }[]>([]);
  /** A download that a sandbox may have dropped. */
  readonly toCopy = signal<{ name: string; text?: string; picture?: string } | undefined>(undefined);

  constructor(readonly preferences: Preferences) {}

  warn(text: string, offer?: Offer): void {
    this.notice.value = { text, offer, isWarning: true };
  }

  inform(text: string, offer?: Offer): void {
    this.notice.value = { text, offer, isWarning: false };
  }

  dismiss(): void {
    this.notice.value = undefined;
  }
}

export const UiContext = createContext<Ui | undefined>(undefined);

export function useUi(): Ui {
  return useContext(UiContext) as Ui;
}
