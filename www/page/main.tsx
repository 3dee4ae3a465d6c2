import { render } from "preact";
import { App } from "./app.tsx";
import { playFrom } from "./cluster/player.ts";
import { acceptDrops } from "./data/open.ts";
import { rememberTaught } from "./pad/taught.ts";
import { startServices } from "./services.ts";

const root = document.getElementById("app") as HTMLElement;

startServices().then(
  () => {
    playFrom(0, {});
    acceptDrops();
    rememberTaught();
    root.replaceChildren();
    render(<App />, root);
  },
  (error: Error) => {
    root.textContent = `Clusterpad needs WebAssembly with SIMD, which this browser or site does not allow: ${error.message}`;
  },
);
