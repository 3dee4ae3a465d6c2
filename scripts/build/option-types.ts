// The package's option types, from the settings that the methods declare.
import type { About, Accepts, Catalogue, Setting } from "../../build/clusterpad.js";

function typeOf(accepts: Accepts): string {
  switch (accepts.kind) {
    case "choice":
      return [...accepts.choices.map(([name]) => `"${name}"`), ...(accepts.rows ? ["number[]"] : [])].join(" | ");
    case "numbers":
      return "number[]";
    case "clustering":
      return "ClusterOptions";
    default:
      return "number";
  }
}

function field({ name, help, accepts }: Setting): string {
  const range = "min" in accepts ? ` From ${accepts.min} to ${accepts.max}.` : "";
  const fallback =
    accepts.kind === "choice" ? accepts.choices[0]?.[0] : "default" in accepts ? accepts.default : undefined;
  return `  /** ${help}${range}${fallback === undefined ? "" : ` Default: ${fallback}.`} */\n  ${name}?: ${typeOf(accepts)};\n`;
}

function union(name: string, methods: About[], shared: Setting[]): string {
  const own = methods.map(
    (about) => `{\n  /** ${about.summary} */\n  method: "${about.name}";\n${about.settings.map(field).join("")}}`,
  );
  return `export type ${name} = {\n${shared.map(field).join("")}} & (${own.join(" | ")});\n`;
}

export function optionTypes({ samples, methods, sharedSettings, maps, readers, readerSettings }: Catalogue): string {
  return [
    `export type SampleName = ${samples.map(({ name }) => `"${name}"`).join(" | ")};\n`,
    union(
      "ClusterOptions",
      methods.map(({ about }) => about),
      sharedSettings,
    ),
    union(
      "TrainOptions",
      readers.map(({ about }) => about),
      readerSettings,
    ),
    union("MapOptions", maps, []),
  ].join("\n");
}
