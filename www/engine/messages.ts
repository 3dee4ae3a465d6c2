import type { Glimpse, Request, Response, Source } from "../wasm.ts";
import type { Progress } from "./jobs.ts";

/** What comes back for a request of this kind. */
export type Answer<Kind extends Request["kind"]> = Extract<Response, { kind: Kind }>["value"];

/** Each `client` of a worker has a session of its own, so that figures do not push each other's runs out of it. */
export interface Asked {
  client: number;
  source: Source;
  request: Request;
  file?: Blob;
  patienceMs?: number;
}

export type ToEngine =
  ({ kind: "ask"; id: number } & Asked) | { kind: "cancel"; id: number } | { kind: "leave"; client: number };

export type FromEngine =
  | { kind: "ready" }
  | { kind: "progress"; id: number; progress: Progress }
  | { kind: "glimpse"; id: number; glimpse: Glimpse }
  | { kind: "response"; id: number; response: Response }
  | { kind: "refusal"; id: number; message: string; rowLimit?: number }
  /** Without a `panic`, the core ran out of memory. */
  | { kind: "crash"; panic?: string };
