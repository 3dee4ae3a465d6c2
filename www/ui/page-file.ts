// The page as a file of its own, made from its own style and script.
import template from "../index.html";

const script = document.currentScript?.textContent ?? "";
const style = document.querySelector("style[data-clusterpad]")?.textContent ?? "";

/** The link text that this file was saved with, if any. */
export function savedInPage(): string {
  return document.querySelector<HTMLMetaElement>("meta[name=clusterpad]")?.content ?? "";
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function filled(title: string, link: string, code: string, body: string): string {
  const parts: Record<string, string> = {
    "Clusterpad</title>": `${escaped(title)}</title>`,
    'name="clusterpad" content="': `name="clusterpad" content="${link}`,
    "</style>": `${style}</style>`,
    "</script>": `${code}</script>`,
    ...(body && { "<noscript>Clusterpad needs JavaScript.</noscript>": `<main class="handed-in">${body}</main>` }),
  };
  return template.replace(new RegExp(Object.keys(parts).join("|"), "g"), (part) => parts[part] ?? part);
}

/**
 * The state is inside the file, since some hosts drop what follows the # of a frame's address. A `report` is shown
 * until the visitor asks for the page.
 */
export function pageFile(title: string, link: string, report = ""): string {
  return filled(title, link, script, report);
}

/** A report without any script or data. */
export function plainFile(title: string, report: string): string {
  return filled(title, "", "", report);
}
