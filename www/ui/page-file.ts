// The page as a file of its own, made from its own style and script.
import notices from "../../build/notices.txt";
import template from "../index.html";
import { BROWSERS } from "./support.ts";
import { elementFrom, escaped, pageFrom, posterFrom } from "./templates.ts";

const textOf = (selector: string): string => document.querySelector(selector)?.textContent ?? "";
export const [core, style] = [textOf("script#core"), textOf("style[data-clusterpad]")];
const program = { headStart: textOf("script#head-start"), core, script: document.currentScript?.textContent ?? "" };
const ownPicture = document.querySelector(".still > div")?.innerHTML ?? "";

/** The link text that this file was saved with, if any. */
export function savedInPage(): string {
  return document.querySelector<HTMLMetaElement>("meta[name=clusterpad]")?.content ?? "";
}

export function savedTitle(): string {
  return savedInPage() && document.title;
}

/** A still of this `map`. Without one it has the picture that all pages start with, and never a saved page's own. */
export function poster(map?: string): string {
  return posterFrom(map ?? (savedInPage() ? "" : ownPicture), BROWSERS);
}

export function pageFile(title: string, link: string, body = ""): string {
  return pageFrom(template, { title, link, style, program, body });
}

/** A page without any script or data. */
export function plainFile(title: string, body: string): string {
  return pageFrom(template, {
    title,
    link: "",
    style,
    body: `${body}<pre hidden>${escaped(notices)}</pre>`,
  });
}

export function ownElementFile(): string {
  return elementFrom(program, style);
}
