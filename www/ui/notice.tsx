import type { JSX } from "preact";
import { useUi } from "./context.ts";
import { IconButton } from "./icon.tsx";

/** What the page has to say that belongs in no panel. The next edit ends it. */
export function Notice(): JSX.Element {
  const ui = useUi();
  const { text, offer, isWarning } = ui.notice.value ?? {};
  const apply = (): void => {
    ui.dismiss();
    offer?.apply();
  };
  return (
    <div role="alert" class="notice-place">
      {text && (
        <div class={isWarning ? "notice warning" : "notice"}>
          <p>{text}</p>
          {offer && (
            <button type="button" onClick={apply}>
              {offer.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => ui.dismiss()} />
        </div>
      )}
    </div>
  );
}
