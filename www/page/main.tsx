// The script of both the page and element.js. It does nothing until one of its two exports is called.
import { effect } from "@preact/signals";
import { render } from "preact";
import { provideCore } from "../core/core.ts";
import { defineElement } from "../element/element.tsx";
import { UiContext } from "../ui/context.ts";
import { core, style } from "../ui/page-file.ts";
import { lackOfBrowser, lacks } from "../ui/support.ts";
import type { Bytes } from "../wasm.ts";
import { WorkspaceContext } from "../workspace/context.ts";
import { currentEntry } from "./address.ts";
import { App } from "./app.tsx";
import { acceptDrops, acceptUndoKeys, followPresenting } from "./inputs.ts";
import { whenSeen } from "./presence.ts";
import { startWorkspace } from "./start.ts";

export function startElement(packedCore: string, style: string): void {
  provideCore(packedCore);
  defineElement(style);
}

/** A saved report stays a plain page until its reader wants more. A reload goes back to the analysis. */
async function whenWanted(root: HTMLElement): Promise<void> {
  const report = root.querySelector(".handed-in");
  if (!report || currentEntry()) return;
  const button = Object.assign(document.createElement("button"), { textContent: "Open the analysis" });
  report.prepend(button);
  await new Promise((pressed) => button.addEventListener("click", pressed));
}

async function start(root: HTMLElement): Promise<void> {
  await whenWanted(root);
  if (lacks().length) throw new Error();
  const onScreen = await whenSeen();
  const workspace = await startWorkspace();
  effect(() => {
    workspace.onScreen.value = onScreen.value;
  });
  for (const listen of [followPresenting, acceptDrops, acceptUndoKeys]) listen(workspace);
  // The worker makes the first picture while the page is laid out.
  await new Promise((sent) => setTimeout(sent));
  root.replaceChildren();
  // For the preview in Share.
  defineElement(style);
  render(
    <WorkspaceContext value={workspace}>
      <UiContext value={workspace.ui}>
        <App />
      </UiContext>
    </WorkspaceContext>,
    root,
  );
}

export function startPage(unpacked: Promise<Bytes | undefined>): void {
  provideCore(core, unpacked);
  const root = document.getElementById("app") as HTMLElement;
  start(root).catch((error: Error) => {
    (root.querySelector(".still > p") ?? root.appendChild(document.createElement("p"))).textContent =
      lackOfBrowser(error);
  });
}
