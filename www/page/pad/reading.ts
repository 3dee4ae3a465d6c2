import { computed } from "@preact/signals";
import { core } from "../services.ts";
import { chosen } from "../state.ts";

/** Read in the page itself, so that the answer comes within the frame. */
export const reading = computed(() => core.pads.digits.read(chosen("strokes")));
