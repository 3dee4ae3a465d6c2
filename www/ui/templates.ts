// The files that the script is shipped in. The build and Share both make them here.

export interface Program {
  /** Defines `headStart`. */
  headStart: string;
  /** The packed core. It is no part of a script, where it would be parsed and copied once more. */
  core: string;
  /** Defines `clusterpad`. */
  script: string;
}

export interface Contents {
  title: string;
  /** The state, as a link's text. It is inside the file, since some hosts drop what follows the # of a frame's address. */
  link: string;
  style: string;
  /** Without it, the page is a plain one. */
  program?: Program;
  /** Is shown until the script has started. */
  body: string;
}

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function scriptsOf({ core, script }: Program): string {
  const scripts = ["headStart.begin()", script, "clusterpad.startPage(headStart.unpacked)"];
  return `<script type="text/plain" id="core">${core}</script><script>${scripts.join("</script><script>")}</script>`;
}

export function pageFrom(template: string, { title, link, style, program, body }: Contents): string {
  const parts: Record<string, string> = {
    "Clusterpad</title>": `${escaped(title)}</title>${program ? `<script id="head-start">${program.headStart}</script>` : ""}`,
    'name="clusterpad" content="': `name="clusterpad" content="${link}`,
    "</style>": `${style}</style>`,
    '<div id="app">': `<div id="app">${body}`,
    "<script></script>": program ? scriptsOf(program) : "",
  };
  return template.replace(new RegExp(Object.keys(parts).join("|"), "g"), (part) => parts[part] ?? part);
}

/** What is seen where the script cannot run, and while it arrives. Several pictures in `svg` are steps, which play meanwhile. */
export function posterFrom(svg: string, browsers: string): string {
  return `<main class="still"><div role="img" aria-label="A map of clusters">${svg}</div><p><b>This picture comes alive in a moment.</b> If it does not, scripts cannot run here, as in the previews of mail programs and of Canvas. Download this file and open it on a computer, in ${browsers}.</p></main>`;
}

/** It leaves no name in its host's scope. The byte order mark makes it UTF-8 whatever the host is. */
export function elementFrom({ script, core }: Program, style: string): string {
  return `\uFEFF(()=>{${script}\nclusterpad.startElement("${core}",${JSON.stringify(style)})})();\n`;
}
