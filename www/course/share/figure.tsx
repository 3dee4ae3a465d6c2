// One live figure for the notes.
import { h, type JSX } from "preact";
import { setSharing } from "../../store/actions/course.ts";
import { withOnly } from "../../store/own-data.ts";
import { Copyable, download } from "../../ui/download.tsx";
import { Segments, Tick } from "../../ui/fields.tsx";
import { fileName } from "../../ui/format.ts";
import { ownElementFile } from "../../ui/page-file.ts";
import { escaped } from "../../ui/templates.ts";
import { useWorkspace } from "../../workspace/context.ts";
import { attributesOf, controlsOf, MOST_CONTROLS } from "../../workspace/figure.ts";
import { type Parcel, useLink } from "./parcel.ts";
import { Links, LONGEST_LINK, SaveFile } from "./ways.tsx";

const SIZES = ["320×240", "480×320", "600×400", "800×500"].map((size) => [size, size] as const);

export function FigureChoices({ parcel }: { parcel: Parcel }): JSX.Element {
  const { act, chosen, run } = useWorkspace();
  const [{ options, figure }, [width, height]] = [parcel.state, chosen("sharing").size];
  const [controls, link] = [figure?.controls ?? [], useLink(parcel).value];
  const offered = controlsOf(options.method, run.info.value?.glyphs);
  const tick = (name: string, ticked: boolean): void =>
    act(
      setSharing({
        controls: ticked ? [...controls, name].slice(-MOST_CONTROLS) : controls.filter((own) => own !== name),
      }),
    );
  const resize = (size: string): void => act(setSharing({ size: size.split("×").map(Number) as [number, number] }));
  return (
    <>
      <h3>Its controls, up to {MOST_CONTROLS}</h3>
      <div class="row">
        {offered.map(({ name, label }) => (
          <Tick
            key={name}
            label={label}
            about="in the figure"
            checked={controls.includes(name)}
            onChange={(ticked) => tick(name, ticked)}
          />
        ))}
      </div>
      <div>
        <Segments label="Size" value={`${width}×${height}`} choices={SIZES} onChange={resize} />
      </div>
      <section aria-label="Preview">
        {link && h("cluster-pad", { state: link, style: { width: `${width}px`, height: `${height}px` } })}
      </section>
    </>
  );
}

export function FigureWays({ parcel }: { parcel: Parcel }): JSX.Element {
  const { chosen, ui } = useWorkspace();
  const [{ state, extras, title }, [width, height]] = [parcel, chosen("sharing").size];
  const { value: link = "", stale } = useLink(parcel);
  const plain = extras.taught ? undefined : attributesOf(withOnly(state, extras.own), extras.play);
  const attributes = Object.entries({ ...(plain ?? { state: link }), style: `width: ${width}px; height: ${height}px` });
  const tag = `<script src="element.js"></script>\n<cluster-pad ${attributes.map(([name, value]) => `${name}="${escaped(value)}"`).join(" ")}></cluster-pad>`;
  const snippet = `${fileName(title)}-snippet.html`;
  // IPython warns about HTML that starts with a frame.
  const framed = (page: string): [string, string] => [
    `<div><iframe title="${escaped(title)}" width="${width}" height="${height}" style="border:0;max-width:100%" srcdoc="${page.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"></iframe></div>`,
    "text/html",
  ];
  return (
    <>
      <h3>In a web page or slides</h3>
      {!stale && tag.length <= 30 * LONGEST_LINK && <Copyable label="Element" text={tag} rows={3} />}
      <div class="way">
        <button type="button" onClick={() => download(ui, "element.js", ownElementFile(), "text/javascript")}>
          Save element.js
        </button>
        <p class="quiet">Keep it beside your page. One copy serves all the figures.</p>
      </div>
      <h3>In a notebook, also Colab</h3>
      <SaveFile parcel={parcel} label="Save snippet" ending="-snippet.html" wrap={framed}>
        Put it beside the notebook and run this cell. The output then holds the whole figure.
      </SaveFile>
      <Copyable label="Notebook cell" text={`from IPython.display import HTML\nHTML(filename="${snippet}")`} />
      <h3>By itself, or in a frame</h3>
      <SaveFile parcel={parcel} label="Save figure">
        One HTML file, which fills any frame from 320×240 up.
      </SaveFile>
      <Links parcel={parcel} size={[width, height]} />
    </>
  );
}
