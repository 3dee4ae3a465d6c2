import { effect } from "@preact/signals";
import { render } from "preact";
import { UiContext } from "../ui/context.ts";
import { WorkspaceContext } from "../workspace/context.ts";
import { currentEntry } from "./address.ts";
import { App } from "./app.tsx";
import { acceptDrops, acceptUndoKeys, followPresenting } from "./inputs.ts";
import { whenSeen } from "./presence.ts";
import { startWorkspace } from "./start.ts";

const root = document.getElementById("app") as HTMLElement;

/** A saved report stays a plain page until its reader wants more. A reload goes back to the analysis. */
async function whenWanted(): Promise<void> {
  const report = root.querySelector(".handed-in");
  if (!report || currentEntry()) return;
  const button = Object.assign(document.createElement("button"), { textContent: "Open the analysis" });
  report.prepend(button);
  await new Promise((pressed) => button.addEventListener("click", pressed));
}

async function start(): Promise<void> {
  await whenWanted();
  const onScreen = await whenSeen();
  const workspace = await startWorkspace();
  effect(() => {
    workspace.onScreen.value = onScreen.value;
  });
  for (const listen of [followPresenting, acceptDrops, acceptUndoKeys]) listen(workspace);
  // The worker makes the first picture while the page is laid out.
  await new Promise((sent) => setTimeout(sent));
  root.replaceChildren();
  render(
    <WorkspaceContext value={workspace}>
      <UiContext value={workspace.ui}>
        <App />
      </UiContext>
    </WorkspaceContext>,
    root,
  );
}

start().catch((error: Error) => {
  root.textContent = `Clusterpad needs WebAssembly with SIMD, which this browser or site does not allow: ${error.message}`;
});
