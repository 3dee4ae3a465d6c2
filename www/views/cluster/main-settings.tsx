// The settings that are always in view. The picture follows their sliders.
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { setOptions, slideOptions } from "../../store/actions/run.ts";
import type { Options } from "../../store/document.ts";
import { entryOf } from "../../store/options.ts";
import { Control } from "../../ui/settings.tsx";
import { Slider } from "../../ui/slider.tsx";
import type { Setting } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";

/** A run that takes longer than this is given up for the slider's new value. */
const PATIENCE_MS = 300;

type Slid = [value: number, drag: unknown];

/** Chosen starting rows fix k, so they go when it changes. */
function withSetting(options: Options, name: string, value: unknown): Options {
  return { ...options, ...(name === "k" && Array.isArray(options.init) && { init: undefined }), [name]: value };
}

export function MainSetting({ setting }: { setting: Setting }): JSX.Element {
  const { act, run } = useWorkspace();
  const { name, label, slider, accepts } = setting;
  const span = useComputed(() => run.shown.value?.report.span || 1).value;
  const automatic = useComputed(() => run.shown.value?.report.automatic.find(([own]) => own === name)?.[1]).value;
  // Values wait while the last is computed, or a steady drag would never let a picture through.
  const waiting = useSignal<Slid | undefined>(undefined);
  const send = ([value, drag]: Slid): void => {
    waiting.value = undefined;
    act(slideOptions(withSetting(run.options.peek(), name, value), drag));
  };
  useSignalEffect(() => {
    const slid = waiting.value;
    if (!slid) return;
    const timer = setTimeout(() => send(slid), run.isStale.value ? PATIENCE_MS : 0);
    return () => clearTimeout(timer);
  });
  const slide = (...slid: Slid): void => {
    if (waiting.peek() || run.isStale.peek()) waiting.value = slid;
    else send(slid);
  };
  const usual = "default" in accepts ? accepts.default : undefined;
  const chosen =
    waiting.value?.[0] ?? run.options.value[name] ?? (usual === undefined ? undefined : (automatic ?? usual));
  const scale = slider?.isDistance ? span : 1;
  return (
    <div class="setting main" data-name={name}>
      <Control
        setting={setting}
        value={chosen}
        placeholder={automatic === undefined ? undefined : String(Number(automatic.toPrecision(3)))}
        set={(value) => act(setOptions(withSetting(run.options.peek(), name, value)))}
      >
        {slider && (
          <Slider
            label={label}
            value={typeof chosen === "number" ? chosen : automatic}
            ends={[scale * slider.ends[0], scale * slider.ends[1]]}
            logarithmic={slider.isDistance}
            onSlide={slide}
          />
        )}
      </Control>
    </div>
  );
}

export function MainSettings({ method }: { method: string }): JSX.Element {
  const settings = entryOf(method)?.about.settings.filter(({ main }) => main) ?? [];
  return (
    <>
      {settings.map((setting) => (
        <MainSetting key={method + setting.name} setting={setting} />
      ))}
    </>
  );
}
