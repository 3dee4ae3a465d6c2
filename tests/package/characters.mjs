// Characters for the pad's tests, made up by a model.

/** Strokes such as "0,0 10,100". */
export const strokesOf = (...texts) =>
  texts.map((text) => text.split(" ").map((point) => point.split(",").map(Number)));

/** Lines of # and ., with spaces between them, set one cell in from the left. */
export const cellsOf = (picture) =>
  picture
    .split(" ")
    .flatMap((line, row) => [...line].flatMap((mark, column) => (mark === "#" ? [8 * row + column + 1] : [])));

/** A calculator's digits, from 0. */
export const SEGMENTED = [
  "#### #..# #..# #..# #..# #..# ####",
  "...# ...# ...# ...# ...# ...# ...#",
  "#### ...# ...# #### #... #... ####",
  "#### ...# ...# #### ...# ...# ####",
  "#..# #..# #..# #### ...# ...# ...#",
  "#### #... #... #### ...# ...# ####",
  "#### #... #... #### #..# #..# ####",
  "#### ...# ...# ...# ...# ...# ...#",
  "#### #..# #..# #### #..# #..# ####",
  "#### #..# #..# #### ...# ...# ####",
].map(cellsOf);
