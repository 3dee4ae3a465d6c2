// <cluster-pad>: a figure in someone else's page. docs/embedding.md has its attributes, properties and event.
import { render } from "preact";
import { UiContext } from "../ui/context.ts";
import { lackOfBrowser } from "../ui/support.ts";
import { FigureView } from "../views/cluster/figure.tsx";
import { WorkspaceContext } from "../workspace/context.ts";
import { Figure, type Given, type Result } from "./figure.ts";

/** The size of the page's own root font, which a host's must not change. */
const REM_PIXELS = 14;

/** The page's style, for a shadow root. */
function sheetOf(style: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  const own = style.replaceAll(":root", ".root").replace(/([\d.]+)rem\b/g, (_, rems) => `${REM_PIXELS * rems}px`);
  sheet.replaceSync(`.root{all:initial;display:block;height:100%;color-scheme:light dark}${own}`);
  return sheet;
}

/** Slides would take an arrow key, a space or a swipe that is meant for the figure to turn the page. */
function keepInside(event: Event): void {
  const isForHost =
    event instanceof KeyboardEvent
      ? event.ctrlKey || event.metaKey || /^(Page|Escape|Tab|F\d)/.test(event.key)
      : event instanceof PointerEvent && event.pointerType === "mouse";
  if (!isForHost) event.stopPropagation();
}

export function defineElement(style: string): void {
  if (customElements.get("cluster-pad")) return;
  let sheet: CSSStyleSheet | undefined;

  class ClusterPad extends HTMLElement {
    readonly #root = Object.assign(document.createElement("div"), { className: "root" });
    readonly #sight = new IntersectionObserver((entries) => this.#see(entries.at(-1)?.isIntersecting ?? false));
    readonly #edits = new MutationObserver(() => this.#show());
    #figure?: Promise<Figure>;
    #data?: Given["data"];
    #result?: Result;

    constructor() {
      super();
      sheet ??= sheetOf(style);
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(this.#root);
      for (const type of ["keydown", "pointerdown", "pointermove", "touchstart", "touchmove"])
        shadow.addEventListener(type, keepInside);
      // Set before the script arrived, the property hides the accessor.
      if (Object.hasOwn(this, "data")) {
        this.#data = this.data;
        Reflect.deleteProperty(this, "data");
      }
    }

    get data(): Given["data"] {
      return this.#data;
    }

    set data(data: Given["data"]) {
      this.#data = data;
      this.#show();
    }

    get result(): Result | undefined {
      return this.#result;
    }

    connectedCallback(): void {
      // The CSV inside may not have been parsed yet.
      if (document.readyState !== "loading") this.#sight.observe(this);
      else document.addEventListener("DOMContentLoaded", () => this.#sight.observe(this), { once: true });
    }

    disconnectedCallback(): void {
      // An element that is only moved is back before this runs.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#sight.disconnect();
        this.#edits.disconnect();
        this.#show((figure) => figure.stop());
        this.#figure = undefined;
        render(null, this.#root);
      });
    }

    #see(isSeen: boolean): void {
      if (isSeen && !this.#figure) {
        this.#figure = Figure.start((result) => {
          this.#result = result;
          this.dispatchEvent(new CustomEvent("change", { detail: result, bubbles: true }));
        });
        this.#edits.observe(this, { attributes: true, childList: true, characterData: true, subtree: true });
        this.#show();
      }
      this.#show(({ workspace }) => {
        workspace.onScreen.value = isSeen;
      });
    }

    #show(use = (figure: Figure): unknown => this.#draw(figure)): void {
      this.#figure?.then(use, (error: Error) => this.#complain(lackOfBrowser(error)));
    }

    async #draw(figure: Figure): Promise<void> {
      const attributes = Object.fromEntries([...this.attributes].map(({ name, value }) => [name, value]));
      try {
        await figure.show({ attributes, data: this.#data, text: this.textContent ?? "" });
      } catch (error) {
        return this.#complain((error as Error).message);
      }
      if (!this.#figure) return;
      render(
        <WorkspaceContext value={figure.workspace}>
          <UiContext value={figure.workspace.ui}>
            <FigureView />
          </UiContext>
        </WorkspaceContext>,
        this.#root,
      );
    }

    #complain(message: string): void {
      render(
        <div class="live-figure">
          <p class="trouble" role="alert">
            {message}
          </p>
        </div>,
        this.#root,
      );
    }
  }
  customElements.define("cluster-pad", ClusterPad);
}
