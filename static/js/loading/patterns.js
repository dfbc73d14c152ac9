// Just enough of RLE and macrocell to picture a link: as Share writes them, and typed runs.
//
// A pattern is { name, rule, generation, grid, cells, isHexagonal }, and its `cells` are as cells.js
// makes them, or null if they cannot be read here. Coordinates and counts are BigInts.

import { fromNodes, fromRuns } from "./cells.js";

const NUMBER = "-?\\d{1,310}"; // Coordinates stay under 2^1024.
const POSITION = new RegExp(`^#CXRLE Pos=(${NUMBER}),(${NUMBER})`);

const MARKED = /\w(History|Super)$/i;
const BOUNDARY = /(?<![p-y])F/; // the state that keeps all markings, as it acts on its neighbours
// By its name, a suffix, the length of a MAP or the shape of a long range. Or else by its table.
const HEXAGONAL = /^hex|^(MAP[\w+/]{22}=*|(?!MAP)(?=.*[\d/]).*H|R\d.*,N[A3])$/i;
const HEXAGONAL_TABLE = /^(#@ )?[ #]*neighbou?rhood *[:=] *hex/im;

const nameOf = (rule) => rule.normalize("NFKC").replace(/\s/g, "").split(":", 1)[0];

function isHexagonal(rule, text = "") {
  const table = /^(#@ )?@RULE /m.exec(text);
  if (table) return HEXAGONAL_TABLE.test(text.slice(table.index));
  return HEXAGONAL.test(nameOf(rule).replace(/(History|Super|Investigator)$/i, ""));
}

/** Whether a state is alive, rather than dying or a mark. A table's first state stands for that. */
export const liveStates = (rule) =>
  MARKED.test(nameOf(rule)) ? (state) => state % 2 === 1 : (state) => state === 1;

export function readRle(text) {
  const header = /^x = (\d{1,310}), y = (\d{1,310}), rule = (.*)\n/m.exec(text);
  if (!header) throw new SyntaxError("no RLE header");
  const notes = text.slice(0, header.index);
  const rule = header[3];
  const grid = gridOf(rule);
  const centred = (length) => (grid ? -(BigInt(length) / 2n) : 0n);
  const [x, y] = POSITION.exec(notes)?.slice(1).map(BigInt) ?? header.slice(1, 3).map(centred);
  return {
    name: /^#N (.*)/m.exec(notes)?.[1].trim() ?? "",
    rule,
    generation: BigInt(/^#CXRLE \S+ Gen=(\d{1,4000})/.exec(notes)?.[1] ?? 0),
    grid,
    cells: fromRuns(text.slice(header.index + header[0].length), x, y),
    isHexagonal: isHexagonal(rule, text),
  };
}

export function readMacrocell(text) {
  const rule = /^#R (.*)/m.exec(text)?.[1] ?? "B3/S23";
  return {
    name: /^#C Name: (.*)/m.exec(text)?.[1].trim() ?? "",
    rule,
    generation: BigInt(/^#G (\d{1,4000})/m.exec(text)?.[1] ?? 0),
    grid: gridOf(rule),
    cells: fromNodes(text.split("\n").filter((line) => /^[^#[]/.test(line))),
    isHexagonal: isHexagonal(rule, text),
  };
}

// The corner is at (0, 0), unless that leaves cells off the grid: then they go to its middle.
export function readTyped(runs, rule = "B3/S23", keepsMarkings = true) {
  const grid = gridOf(rule);
  const dropsMarkings =
    !keepsMarkings && MARKED.test(nameOf(rule)) && !BOUNDARY.test(runs.split("!", 1)[0]);
  let cells = fromRuns(runs, 0n, 0n, dropsMarkings);
  const box = cells?.bounds;
  if (grid && box) {
    const board = across(grid, box);
    if (box.x + box.width > board.x + board.width || box.y + box.height > board.y + board.height)
      cells = fromRuns(runs, -(box.width / 2n) - box.x, -(box.height / 2n) - box.y, dropsMarkings);
  }
  return { name: "", rule, generation: 0n, grid, cells, isHexagonal: isHexagonal(rule) };
}

// The board that a rule's suffix names, such as :T64,48. A side of 0 is infinite.
function gridOf(rule) {
  const suffix = /:([PTKCS])(\d{1,9})\*?(?:[-+]\d+)?(?:[,X](\d{1,9}))?/i;
  const [, kind, width, height = width] =
    suffix.exec(rule.normalize("NFKC").replace(/\s/g, "")) ?? [];
  if (!Number(width) && !Number(height)) return null;
  return { wraps: kind.toUpperCase() !== "P", width: BigInt(width), height: BigInt(height) };
}

// The whole board or, of a tube, the stretch that is level with a box.
export function across({ width, height }, box) {
  return {
    ...box,
    ...(width && { x: -(width / 2n), width }),
    ...(height && { y: -(height / 2n), height }),
  };
}
