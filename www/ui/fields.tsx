import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface SelectProps<T extends string> {
  label: string;
  value: T;
  choices: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
  help?: string;
  hideLabel?: boolean;
}

export function Select<T extends string>({
  label,
  value,
  choices,
  onChange,
  help,
  hideLabel,
}: SelectProps<T>): JSX.Element {
  const id = useId();
  return (
    <div class="field" title={help}>
      <label for={id} class={hideLabel ? "unseen" : ""}>
        {label}
      </label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {choices.map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Sets a field only when its value changes, so that redrawing never takes away what is being typed. */
function filledWith(text: string): (input: HTMLInputElement | null) => void {
  return (input) => {
    if (!input || input.dataset.shown === text) return;
    input.dataset.shown = text;
    input.value = text;
  };
}

function entered(input: HTMLInputElement): string {
  delete input.dataset.shown;
  return input.value;
}

/** An English browser drops a typed comma, which would make 2,5 into 25. */
function commaAsPoint(event: InputEvent): void {
  if (!/^[^.,]*,[^.,]*$/.test(event.data ?? "")) return;
  event.preventDefault();
  document.execCommand("insertText", false, event.data?.replace(",", "."));
}

interface NumberProps {
  label: string;
  value?: number;
  /** An emptied field gives undefined. */
  onChange: (value?: number) => void;
  /** Is told of each number on the way. */
  onType?: (value: number) => void;
  min?: number;
  max?: number;
  whole?: boolean;
  help?: string;
  hideLabel?: boolean;
  placeholder?: string;
  children?: ComponentChildren;
}

export function NumberField({
  label,
  value,
  onChange,
  onType,
  whole,
  help,
  hideLabel,
  placeholder = "auto",
  children,
  ...range
}: NumberProps): JSX.Element {
  const id = useId();
  const type = (input: HTMLInputElement): void => {
    if (!onType || Number.isNaN(input.valueAsNumber)) return;
    // So that "1.50" is not redrawn as "1.5".
    input.dataset.shown = String(input.valueAsNumber);
    onType(input.valueAsNumber);
  };
  const change = (input: HTMLInputElement): void => onChange(entered(input) === "" ? undefined : input.valueAsNumber);
  return (
    <div class="field" title={help}>
      <label for={id} class={hideLabel ? "unseen" : ""}>
        {label}
      </label>
      {children}
      <input
        id={id}
        ref={filledWith(String(value ?? ""))}
        type="number"
        step={whole ? 1 : "any"}
        placeholder={placeholder}
        onBeforeInput={commaAsPoint}
        onInput={(event) => type(event.currentTarget)}
        onChange={(event) => change(event.currentTarget)}
        {...range}
      />
    </div>
  );
}

/** Gives its text when the user has finished typing. */
export function TextField({
  label,
  value,
  onChange,
  ...rest
}: {
  label: string;
  value: string;
  onChange: (text: string) => void;
  placeholder?: string;
  maxLength?: number;
}): JSX.Element {
  return (
    <input
      ref={filledWith(value)}
      type="text"
      aria-label={label}
      onChange={(event) => onChange(entered(event.currentTarget))}
      {...rest}
    />
  );
}

export function Tick({
  label,
  about,
  checked,
  onChange,
}: {
  label: string;
  about?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        aria-label={about && `${label} ${about}`}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

/** A few buttons, of which one is pressed. */
export function Segments<T extends string>({ label, value, choices, onChange }: SelectProps<T>): JSX.Element {
  return (
    <fieldset class="segments">
      <legend class="unseen">{label}</legend>
      {choices.map(([name, text]) => (
        <button key={name} type="button" aria-pressed={name === value} onClick={() => onChange(name)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface FileProps {
  label: string;
  onFiles: (files: File[]) => void;
  accept?: string;
  multiple?: boolean;
}

export function FileButton({ label, onFiles, ...rest }: FileProps): JSX.Element {
  const take = (input: HTMLInputElement): void => {
    const files = [...(input.files ?? [])];
    // Emptied, so that the same file can be opened again after it has been edited.
    input.value = "";
    if (files.length) onFiles(files);
  };
  return (
    <label class="button file-button">
      {label}
      <input type="file" class="unseen" onChange={(event) => take(event.currentTarget)} {...rest} />
    </label>
  );
}
