import type { JSX } from "preact";
import * as v from "valibot";
import { setSharing } from "../../store/actions/course.ts";
import { type Doc, LANDING, Shared } from "../../store/document.ts";
import { arrival, emptySheet } from "../../store/homework.ts";
import { markdownOf } from "../../store/lesson.ts";
import { entryOf } from "../../store/options.ts";
import { ownData } from "../../store/own-data.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Segments, Tick } from "../../ui/fields.tsx";
import { savedTitle } from "../../ui/page-file.ts";
import { DialogButton } from "../../views/common/dialog-button.tsx";
import { counted } from "../../wasm.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { controlsOf } from "../../workspace/figure.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { FigureChoices, FigureWays } from "./figure.tsx";
import { LessonWays } from "./lesson.tsx";
import type { Parcel } from "./parcel.ts";
import { PartChoices } from "./parts.tsx";
import { Links, SaveFile } from "./ways.tsx";

type Form = NonNullable<Doc["sharing"]["form"]>;

/** A lesson is shared from its first step, whatever is on screen. */
function stateFor({ run, store, taking }: Workspace, form: Form, parts: Doc["parts"]): Shared {
  const [document, lesson] = [store.document.value, taking.atDesk.value];
  const plain = { ...document, parts, lesson: null };
  if (form === "lesson" && lesson) {
    const start = { ...LANDING, ...arrival(lesson, 0, emptySheet(lesson)), parts };
    return v.parse(Shared, { ...start, lesson: { markdown: markdownOf(lesson), step: 0 } });
  }
  if (form !== "figure") return v.parse(Shared, plain);
  const offered = controlsOf(document.options.method, run.info.value?.glyphs).map(({ name }) => name);
  const controls = document.sharing.controls?.filter((name) => offered.includes(name)) ?? offered.slice(0, 1);
  return v.parse(Shared, { ...plain, view: "cluster", parts: {}, present: false, figure: { controls } });
}

function Consent({ parcel: { state, extras }, form }: { parcel: Parcel; form: Form }): JSX.Element {
  const { act, characters, chosen, savedData } = useWorkspace();
  const [data, taught] = [ownData(state), characters.taught.value];
  const names = new Intl.ListFormat("en-GB").format(new Set(data.map(({ name }) => name)));
  const isIncluded = data.every(({ id }) => extras.own.includes(id));
  const leftOut = data.every(({ id }) => savedData.includes(id))
    ? "It came with this page, so a link to this page shows it. A saved file has it only with this tick."
    : form === "lesson" && data.some(({ file }) => file)
      ? "The steps are about it, so the lesson cannot be shared without it."
      : "Your data are left out, so others will see built-in data in their place.";
  return (
    <>
      {data.length > 0 && (
        <>
          <Tick
            label={`Include ${names}`}
            checked={isIncluded}
            onChange={(ticked) => act(setSharing({ own: ticked ? data.map(({ id }) => id) : [] }))}
          />
          <p class="formula">
            {isIncluded
              ? "Whoever gets the link or file can read all of it, ignored columns and other sheets too."
              : leftOut}
          </p>
        </>
      )}
      {taught.length > 0 && (
        <Tick
          label={`Include my ${counted(taught.length, "taught example")}, for anyone to see`}
          checked={chosen("sharing").taught}
          onChange={(taught) => act(setSharing({ taught }))}
        />
      )}
      {state.source.kind === "alphabet" && !extras.taught && (
        <p class="formula">Others will see their own alphabet in place of yours.</p>
      )}
    </>
  );
}

function Share({ onClose }: { onClose: () => void }): JSX.Element {
  const workspace = useWorkspace();
  const { act, characters, store, taking } = workspace;
  const [current, lesson] = [store.document.value, taking.atDesk.value];
  const { sharing, draft } = current;
  const forms: [Form, string][] = [
    ...(lesson ? [["lesson", "The lesson"] as [Form, string]] : []),
    ["page", "This page"],
    ["figure", "One figure"],
  ];
  const usual = lesson && (current.lesson || draft?.open) ? "lesson" : "page";
  const form = forms.find(([name]) => name === sharing.form)?.[0] ?? usual;
  const isDraft = form === "lesson" && lesson?.id === draft?.lesson.id;
  const parts = (isDraft ? draft?.sharing?.parts : undefined) ?? sharing.parts ?? current.parts;
  const { source, options } = current;
  const about = `${entryOf(options.method)?.about.label}${source.kind === "sample" ? ` on ${source.name}` : ""}`;
  const untitled = form === "figure" ? about : savedTitle() || "Clusterpad";
  const parcel: Parcel = {
    title: (form === "lesson" ? lesson?.title : sharing.title) || untitled,
    state: stateFor(workspace, form, parts),
    extras: {
      own: sharing.own,
      play: sharing.play && form !== "lesson",
      taught: sharing.taught ? characters.taught.value : undefined,
    },
  };
  const close = (): void => {
    act(setSharing({ form: undefined }));
    onClose();
  };
  return (
    <Dialog wide title="Share" onClose={close}>
      <div class="share">
        <div class="stack">
          <div>
            <Segments
              label="What to share"
              value={form}
              choices={forms}
              onChange={(form) => act(setSharing({ form }))}
            />
          </div>
          {form !== "lesson" && (
            <label class="teach">
              Title{" "}
              <input
                type="text"
                placeholder={untitled}
                value={sharing.title}
                onInput={(event) => act(setSharing({ title: event.currentTarget.value }))}
              />
            </label>
          )}
          <Consent parcel={parcel} form={form} />
          {form !== "lesson" && (
            <Tick label="Play from the start" checked={sharing.play} onChange={(play) => act(setSharing({ play }))} />
          )}
          {form === "lesson" && lesson && <LessonWays parcel={parcel} lesson={lesson} />}
          {form === "figure" && <FigureWays parcel={parcel} />}
          {form === "page" && (
            <>
              {usual === "lesson" && <p class="formula">This is the page as it stands, without the lesson's steps.</p>}
              <SaveFile parcel={parcel} label="Save page" />
              <Links parcel={parcel} />
            </>
          )}
        </div>
        <div class="stack">
          {form === "figure" ? <FigureChoices parcel={parcel} /> : <PartChoices parcel={parcel} />}
        </div>
      </div>
    </Dialog>
  );
}

export function ShareButton(): JSX.Element {
  return <DialogButton label="Share" finishes opens={Share} />;
}
