import { useEffect, useRef, useState } from "preact/hooks";
import type { Control, Progress } from "../engine/jobs.ts";

export interface Asked<T> {
  /** The latest answer, which stays while the next is computed. */
  value?: T;
  error?: Error;
  progress?: Progress;
  /** Whether `value` is for an earlier question. */
  stale: boolean;
  cancel: () => void;
  retry: () => void;
}

export class Cancelled extends Error {
  constructor() {
    super("You stopped the computation.");
  }
}

/** Asks again whenever `about` changes, and cancels a question that is no longer wanted. */
export function useAsync<T>(ask: (control: Control) => Promise<T> | undefined, about: unknown[]): Asked<T> {
  const [asked, setAsked] = useState<Omit<Asked<T>, "cancel" | "retry">>({ stale: true });
  const [tries, setTries] = useState(0);
  const askedAbout = useRef(about);
  const controller = useRef<AbortController>(undefined);
  useEffect(() => {
    const current = new AbortController();
    controller.current = current;
    askedAbout.current = about;
    const onProgress = (progress: Progress): void => setAsked(({ value }) => ({ value, progress, stale: true }));
    const answer = ask({ signal: current.signal, onProgress });
    setAsked(({ value }) => (answer ? { value, stale: true } : { stale: false }));
    answer?.then(
      (value) => current.signal.aborted || setAsked({ value, stale: false }),
      (error: Error) => current.signal.aborted || setAsked({ error, stale: false }),
    );
    return () => current.abort();
  }, [...about, tries]);
  const cancel = (): void => {
    controller.current?.abort();
    setAsked({ error: new Cancelled(), stale: false });
  };
  return {
    ...asked,
    stale: asked.stale || about.some((part, index) => part !== askedAbout.current[index]),
    cancel,
    retry: () => setTries(tries + 1),
  };
}
