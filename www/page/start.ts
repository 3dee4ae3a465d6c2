// Makes the page's workspace, from what the tab has kept or else from the link.
import { compileCore, loadCore } from "../core/core.ts";
import { joinCourseSystem } from "../course/scorm/course-system.ts";
import { Engine } from "../engine/engine.ts";
import { Characters } from "../store/characters.ts";
import { LANDING, type Shared, same } from "../store/document.ts";
import { Files } from "../store/files.ts";
import { newSecret } from "../store/seal.ts";
import { ifAllowed, isAllowed, shelves } from "../store/shelves.ts";
import { randomId, Vault } from "../store/vault.ts";
import { lastVisit, storedVisit, type Visit } from "../store/visit.ts";
import { savedInPage } from "../ui/page-file.ts";
import { glimpseOfMap } from "../wasm.ts";
import { preparedMap, supplierOf } from "../workspace/supplier.ts";
import type { Results } from "../workspace/trials.ts";
import { Workspace } from "../workspace/workspace.ts";
import { Address, currentEntry, WITHHELD } from "./address.ts";

/** What this history entry's visit has stored. Where storage is refused, the entry itself has the state. */
function resumed(page: string): { id: string; visit?: Visit; state?: Shared } {
  const entry = currentEntry();
  try {
    // Chromium drops an entry's state if the address changes just as the page is reloaded.
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const id = entry?.visit ?? (parent === window && navigation?.type === "reload" ? lastVisit.get() : undefined);
    const visit = id === undefined ? undefined : storedVisit(id);
    return id !== undefined && visit?.page === page ? { id, visit } : { id: randomId() };
  } catch {
    return { id: randomId(), state: entry?.state };
  }
}

export async function startWorkspace(): Promise<Workspace> {
  // A link ends in a checksum of all that it holds.
  const page = savedInPage().slice(-16);
  const { id, visit, state } = resumed(page);
  if (parent === window) isAllowed(() => lastVisit.set(id));
  const vault = new Vault(id, visit?.secret ?? newSecret());
  const files = new Files(vault, visit?.files);
  const characters = new Characters();
  const engine = new Engine(compileCore(), supplierOf(files, characters));
  // The worker starts while the core compiles.
  void engine.start();
  const [core, map] = await Promise.all([loadCore(), preparedMap(true).then((file) => file.arrayBuffer())]);
  const workspace = new Workspace(core, engine, files, characters, vault, page);
  const { store, keeper, player, trials, ui } = workspace;
  const address = new Address(workspace);

  const link = await address
    .linked()
    .catch((error: Error) => (visit ? undefined : ui.warn(`${error.message} The page opens afresh.`)));
  if (visit) {
    store.reset(visit.document, { past: visit.past, future: visit.future });
    characters.apart.value = visit.alphabet;
    [trials.results.value, keeper.epoch.value] = [visit.trials as Results, visit.epoch];
  } else {
    store.reset({ ...LANDING, ...(state ?? link?.state) });
    if (link?.withheld && !state) ui.warn(`${WITHHELD} Open that file to go on.`);
  }
  keeper.adoptStored();
  // A draft that was left open opens again, but never over what a link or an embed is meant to show.
  const draft = !visit && !link && parent === window ? ifAllowed(() => shelves.draft.get()) : null;
  if (draft?.open) store.reset({ ...store.document.peek(), draft });
  const { step, source, options, changes, axes } = store.document.peek();
  const first = link?.state ?? LANDING;
  const isUntouched = !visit?.past.length && same([step, source, options], [first.step, first.source, first.options]);
  if (isUntouched && (link?.play ?? true)) player.playFrom(0);
  address.follow();
  joinCourseSystem(workspace);
  keeper.follow();
  workspace.start();
  // The landing's map is at hand long before the worker has its rows.
  const isLanding = same([source, options, changes, axes], [LANDING.source, LANDING.options, [], LANDING.axes]);
  if (isLanding) workspace.run.glimpses.add(glimpseOfMap(new Float32Array(map)));
  return workspace;
}
