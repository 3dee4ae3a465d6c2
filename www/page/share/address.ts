// Keeps the address and the state in step.
import { effect } from "@preact/signals";
import * as v from "valibot";
import { files } from "../../engine/bridge.ts";
import { playFrom } from "../cluster/player.ts";
import { playing } from "../cluster/run.ts";
import { hasTexts } from "../lessons/library.ts";
import { dismiss, message, tell } from "../notice.tsx";
import { LANDING, type State, state } from "../state.ts";
import { Whole } from "./format.ts";
import { decode, type Extras, encode, hasOwnData, ownFiles } from "./link.ts";
import { savedInPage } from "./page-file.ts";

const SETTLE_MS = 250;
/** Changes to these are places to go back to. */
const MILESTONES = ["view", "source", "options", "changes", "lesson"] as const;

/** The state that the address now stands for. */
let written = LANDING;
/** What the link that was opened held, and so the address may go on holding. */
let given: { state: State; taught: Extras["taught"] } = { state: LANDING, taught: undefined };

function isAtHand(candidate: State): boolean {
  return !("file" in candidate.source) || files.has(candidate.source.file);
}

/** The history entry has the whole state, even where the address leaves the user's data out. */
async function stateToOpen(): Promise<[State, play: boolean]> {
  const saved = savedInPage() ? await decode(savedInPage()) : undefined;
  const linked =
    location.hash.length > 1
      ? await decode(location.hash.slice(1)).catch((error: Error) => {
          if (!saved) throw error;
        })
      : undefined;
  if (linked) given = { state: linked.state as State, taught: linked.taught.length ? linked.taught : undefined };
  const entry = v.safeParse(Whole, history.state);
  if (entry.success && isAtHand(entry.output as State)) return [entry.output as State, !linked && !saved];
  const opened = linked?.withheld ? (saved ?? linked) : (linked ?? saved);
  if (opened?.withheld)
    tell("This was about someone's own table or texts, which were not put in the link. Open that file to go on.");
  if (opened && !isAtHand(opened.state as State))
    throw new Error("This link is about a file that is not in it, so the page opens afresh.");
  return opened
    ? [{ ...(opened.state as State), draft: entry.success ? entry.output.draft : null }, opened.play]
    : [LANDING, true];
}

export async function openAddress(): Promise<void> {
  dismiss();
  const [opened, play] = await stateToOpen().catch((error: Error): [State, boolean] => {
    tell(error.message);
    return [LANDING, true];
  });

  playing.value = false;
  // What the user has typed is not undone by going back.
  const { draft, read } = state.peek();
  written = {
    ...opened,
    draft: draft ?? opened.draft,
    read: { ...opened.read, texts: (history.state && read.texts) || (opened.read.texts ?? read.texts) },
  };
  const news = message.peek();
  state.value = written;
  message.value = news;
  if (play) playFrom(0, {});
}

async function write(now: State): Promise<void> {
  if (JSON.stringify(now) === JSON.stringify(written)) return;
  const own =
    hasOwnData(now) &&
    ownFiles(now).every((key) => ownFiles(given.state).includes(key)) &&
    (!hasTexts(now.lesson) || now.lesson?.markdown === given.state.lesson?.markdown) &&
    JSON.stringify(now.read.texts) === JSON.stringify(given.state.read.texts);
  // A table that cannot be read has no address; the view tells why.
  const hash = await encode(now, { own, taught: given.taught }).catch(() => undefined);
  if (!hash || MILESTONES.some((key) => now[key] !== state.peek()[key])) return;
  const pushes = parent === window && MILESTONES.some((key) => now[key] !== written[key]);
  written = now;
  try {
    // An embed must add nothing to its host's history.
    history[pushes ? "pushState" : "replaceState"](now, "", `${location.href.split("#")[0]}#${hash}`);
  } catch {
    // A srcdoc frame has no address of its own to change.
  }
}

export function followAddress(): void {
  addEventListener("popstate", openAddress);
  effect(() => {
    const now = state.value;
    // While a run plays its step never settles, and the address stands for the run's end.
    const isNews = MILESTONES.some((key) => now[key] !== written[key]);
    if (playing.value && !isNews) return;
    const timer = setTimeout(write, playing.peek() ? 0 : SETTLE_MS, playing.peek() ? { ...now, step: null } : now);
    return () => clearTimeout(timer);
  });
}
