const WAYS: Record<string, "back" | "forward"> = {
  PageDown: "forward",
  PageUp: "back",
  ArrowRight: "forward",
  ArrowLeft: "back",
};

/** Which way a presenter's clicker goes. Some send arrow keys, which a control that uses them keeps. */
export function clickerOf({ key, target, altKey }: KeyboardEvent): "back" | "forward" | undefined {
  const usesArrows =
    target instanceof Element && target.matches("input, select, textarea, [role=application], [role=slider]");
  return key.startsWith("Arrow") && (usesArrows || altKey) ? undefined : WAYS[key];
}
