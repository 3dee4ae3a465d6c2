import { render } from "preact";
import { App } from "./app.tsx";
import { acceptDrops } from "./data/open.ts";
import { rememberTaught } from "./pad/taught.ts";
import { followPresenting, whenSeen } from "./presence.ts";
import { startServices } from "./services.ts";
import { followAddress, openAddress } from "./share/address.ts";

const root = document.getElementById("app") as HTMLElement;

async function start(): Promise<void> {
  await whenSeen();
  rememberTaught();
  await Promise.all([startServices(), openAddress()]);
  followAddress();
  followPresenting();
  acceptDrops();
  root.replaceChildren();
  render(<App />, root);
}

start().catch((error: Error) => {
  root.textContent = `Clusterpad needs WebAssembly with SIMD, which this browser or site does not allow: ${error.message}`;
});
