// The files that the script is shipped in. The build and Share both make them here.

export interface Contents {
  title: string;
  /** The state, as a link's text. It is inside the file, since some hosts drop what follows the # of a frame's address. */
  link: string;
  style: string;
  /** Defines `clusterpad`. Without it, the page is a plain one. */
  script: string;
  /** Is shown until the script has started. */
  body: string;
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function pageFrom(template: string, { title, link, style, script, body }: Contents): string {
  const parts: Record<string, string> = {
    "Clusterpad</title>": `${escaped(title)}</title>`,
    'name="clusterpad" content="': `name="clusterpad" content="${link}`,
    "</style>": `${style}</style>`,
    '<div id="app">': `<div id="app">${body}`,
    "<script></script>": script && `<script>${script}</script><script>clusterpad.startPage()</script>`,
  };
  return template.replace(new RegExp(Object.keys(parts).join("|"), "g"), (part) => parts[part] ?? part);
}

/** What is seen where the script cannot run, and while it arrives. Several pictures in `svg` are steps, which play meanwhile. */
export function posterFrom(svg: string, browsers: string): string {
  return `<main class="still"><div role="img" aria-label="A map of clusters">${svg}</div><p><b>This picture comes alive in a moment.</b> If it does not, scripts cannot run here, as in the previews of mail programs and of Canvas. Download this file and open it on a computer, in ${browsers}.</p></main>`;
}

/** It leaves no name in its host's scope. The byte order mark makes it UTF-8 whatever the host is. */
export function elementFrom(script: string, style: string): string {
  return `\uFEFF(()=>{${script}\nclusterpad.defineElement(${JSON.stringify(style)})})();\n`;
}
