import type { Workspace } from "../../workspace/workspace.ts";

/** Among the digits' 64 pixels a gas stays in one piece, so there its nodes show their commonest digit. */
export function isByClass({ run, chosen }: Workspace): boolean {
  const { info, wanted, report } = run.shown.value ?? {};
  if (!info?.classes.length) return false;
  const colour = chosen("colour");
  return (
    colour === "class" ||
    (colour === "auto" && info.glyphs && report?.network === true && wanted?.options.space !== "map")
  );
}
