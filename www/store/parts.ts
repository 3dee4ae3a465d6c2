// The parts of the page that a lecturer can hide or lock.

export const PARTS = {
  views: { label: "Views and lessons", lockable: false },
  sharing: { label: "Share and Export", lockable: false },
  timeline: { label: "Play and step", lockable: true },
  data: { label: "Data", lockable: true },
  method: { label: "Method and settings", lockable: true },
  tools: { label: "Axes and map tools", lockable: true },
  pad: { label: "Drawing pad", lockable: false },
  clusters: { label: "Clusters and profile", lockable: false },
  quality: { label: "Quality", lockable: false },
};

export type PartName = keyof typeof PARTS;
