import { render } from "preact";
import { App } from "./app.tsx";
import { sync } from "./cluster/run.ts";
import { acceptDrops } from "./data/open.ts";
import { rememberTaught } from "./pad/taught.ts";
import { followPresenting, whenSeen } from "./presence.ts";
import { startServices } from "./services.ts";
import { followAddress, openAddress } from "./share/address.ts";
import { state } from "./state.ts";

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<void> {
  await whenSeen();
  rememberTaught();
  await Promise.all([startServices(), openAddress()]);
  followAddress();
  followPresenting();
  acceptDrops();
  // The worker makes the first picture while the page is laid out.
  if (state.peek().view === "cluster") void sync();
  await new Promise((sent) => setTimeout(sent));
  root.replaceChildren();
  render(<App />, root);
}

start().catch((error: Error) => {
  root.textContent = `Clusterpad needs WebAssembly with SIMD, which this browser or site does not allow: ${error.message}`;
});
