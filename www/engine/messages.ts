import type { Bytes } from "../bytes.ts";
import type { Engine } from "./engine.ts";
import type { Control, Progress } from "./jobs.ts";
import type { Source } from "./source.ts";

export type Question = Exclude<keyof Engine, "shelf">;
export type Details<Q extends Question> = Parameters<Engine[Q]> extends [Control, Source, ...infer Rest] ? Rest : never;
export type Answer<Q extends Question> = Awaited<ReturnType<Engine[Q]>>;

export type ToEngine =
  | { kind: "file"; key: string; bytes: Bytes }
  | { kind: "ask"; id: number; question: Question; source: Source; details: unknown[] }
  | { kind: "cancel"; id: number };

export type FromEngine =
  | { kind: "ready" }
  | { kind: "progress"; id: number; progress: Progress }
  | { kind: "answer"; id: number; answer: unknown }
  | { kind: "refusal"; id: number; message: string; rowLimit?: number }
  | { kind: "crash" };
