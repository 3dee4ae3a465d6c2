import type { JSX } from "preact";

const PATHS = {
  restart: "M5 12a7 7 0 1 0 2.2-5.1M5 4v4.5h4.5",
  back: "M17 6l-8 6 8 6zM6 6v12",
  forward: "M7 6l8 6-8 6zM18 6v12",
  end: "M4 7l6 5-6 5zM11 7l6 5-6 5zM20 6v12",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5h2v14H8zM14 5h2v14h-2z",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  open: "M12 15V4M7 9l5-5 5 5M5 15v4h14v-4",
  save: "M12 4v11M7 10l5 5 5-5M5 15v4h14v-4",
  brush: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  symbols: "M7 3l4.5 8h-9zM14 3l7 8M21 3l-7 8M7 21l-4-4.2a2.3 2.3 0 0 1 4-2a2.3 2.3 0 0 1 4 2zM14 14h7v7h-7z",
  menu: "M5 7h14M5 12h14M5 17h14",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  "aria-expanded"?: boolean;
  /** By default, the label. */
  title?: string;
}

export function IconButton({ icon, label, ...rest }: Props): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
