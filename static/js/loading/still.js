// A still picture of a pattern, placed as the engine's camera will place it unless a script says
// otherwise. Hexagons are pictured as slanted squares.

import { across, liveStates } from "./patterns.js";

const LARGEST_ZOOM = 128; // CSS pixels a cell, like the next three
const LARGEST_FIT = 32;
const LINES_FROM = 6;
const ROOMY_FIT = { zoom: 12, side: 24n, margin: 16n }; // A small pattern opens with room to run.
// How far each row lies to the left of the one above, and how far below it.
const SQUARES = { slant: 0, pitch: 1 };
const HEXAGONS = { slant: 1 / 2, pitch: Math.sqrt(3) / 2 };
const FIT_SHARE = 7 / 8;
const EMPTY_BOX = { x: -20n, y: -12n, width: 40n, height: 24n };

const grown = ({ x, y, width, height }, margin) => ({
  x: x - margin,
  y: y - margin,
  width: width + 2n * margin,
  height: height + 2n * margin,
});

export function drawStill(canvas, { cells, rule, grid, view }, { isSlanted, hasLines }) {
  const ratio = devicePixelRatio;
  const size = canvas.parentElement.getBoundingClientRect();
  const pixels = (side) => Math.round(side * ratio) || 1;
  [canvas.width, canvas.height] = [size.width, size.height].map(pixels);
  const { slant, pitch } = isSlanted ? HEXAGONS : SQUARES;
  const height = canvas.height / pitch; // of the upright picture that covers the canvas once slanted
  const width = canvas.width + slant * height;
  const box = cells.bounds ?? EMPTY_BOX;
  const isSmall = !grid && box.width <= ROOMY_FIT.side && box.height <= ROOMY_FIT.side;
  const largest = isSmall ? ROOMY_FIT.zoom : LARGEST_FIT;
  const shown = grid ? across(grid, box) : grown(box, isSmall ? ROOMY_FIT.margin : 0n);
  const { x, y, scale } = view
    ? { ...view, scale: rounded(Math.min(quotient(view.zoom), LARGEST_ZOOM) * ratio) }
    : fitting(shown, canvas.width, height, slant, largest * ratio);
  if (!(scale > 2 ** -1000)) return;

  // Zoomed out, a block of 2^shrink cells a side stands for them all.
  const shrink = Math.max(0, Math.ceil(-Math.log2(scale)));
  const block = scale * 2 ** shrink;
  const [columns, rows] = [axis(x, width, scale, shrink), axis(y, height, scale, shrink)];
  const context = canvas.getContext("2d");
  context.setTransform(1, 0, -slant, pitch, 0, 0);
  const style = getComputedStyle(canvas);
  const colour = (name) => style.getPropertyValue(`--${name}`).trim();

  const states = cells.sample({
    left: columns.first,
    top: rows.first,
    columns: columns.count,
    rows: rows.count,
    shrink,
  });
  context.imageSmoothingEnabled = false;
  context.drawImage(
    bitmap(states, columns.count, rows.count, colour, liveStates(rule)),
    ...[columns.offset, rows.offset, columns.count * block, rows.count * block],
  );

  if (hasLines && scale / ratio >= LINES_FROM) {
    const line = Math.max(1, Math.floor(ratio));
    context.fillStyle = colour("cell-lines");
    for (let at = columns.offset; at < width; at += block) context.fillRect(at, 0, line, height);
    for (let at = rows.offset; at < height; at += block) context.fillRect(0, at, width, line);
  }

  if (grid) {
    const [left, right] = columns.span(grid.width);
    const [top, bottom] = rows.span(grid.height);
    const board = [left, top, right - left, bottom - top];
    context.rect(0, 0, width, height);
    context.rect(...board);
    context.fillStyle = colour("cell-outside");
    context.fill("evenodd");
    context.strokeStyle = colour("muted");
    context.lineWidth = Math.round(ratio * (scale / ratio >= 8 ? 2 : 1));
    context.setLineDash(grid.wraps ? [5 * ratio] : []);
    context.strokeRect(...board);
  }
}

function fitting(box, width, height, slant, largest) {
  const [columns, rows] = [box.width, box.height].map(Number);
  const room = Math.min(width / (columns + slant * rows), height / rows);
  const scale = Math.min(room * FIT_SHARE, largest);
  return {
    x: [2n * box.x + box.width, 2n],
    y: [2n * box.y + box.height, 2n],
    scale: Math.floor(scale) || scale,
  };
}

// From two pixels up, a cell is a whole number of them.
const rounded = (scale) => (scale >= 2 ? roundHalfEven(scale) : scale);

// As Python rounds.
const roundHalfEven = (number) =>
  Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);

const quotient = ([numerator, denominator]) => Number(numerator) / Number(denominator);

// The blocks along one side of the canvas: the first's cell and pixel, and how many there are.
function axis([numerator, denominator], pixels, scale, shrink) {
  const side = 1n << BigInt(shrink);
  const block = scale * 2 ** shrink;
  // An even number of blocks, so that what is left is small enough for a Number, and rounds alike.
  const near = (numerator / (2n * side * denominator)) * 2n * side;
  const rest = Number(((numerator - near * denominator) << 32n) / (side * denominator)) / 2 ** 32;
  const start = roundHalfEven(rest * block - pixels / 2);
  const skipped = Math.floor(start / block);
  const pixelOf = (cell) => Math.min(Math.max(Number(cell - near) * scale - start, -9), pixels + 9);
  return {
    first: near + BigInt(skipped) * side,
    offset: skipped * block - start,
    count: Math.ceil(pixels / block) + 1,
    // Where a board's side of this length begins and ends. One of 0 is infinite.
    span: (length) =>
      length ? [pixelOf(-(length / 2n)), pixelOf(length - length / 2n)] : [-9, pixels + 9],
  };
}

// A pixel for each block. Other states fade, towards the highest that is in sight.
function bitmap(states, width, height, colour, isAlive) {
  const highest = states.reduce((most, state) => Math.max(most, state), 2);
  const palette = new Uint8Array(4 * 256);
  for (let state = 1; state <= highest; state++) {
    const digits = colour(isAlive(state) ? "cell-live" : "cell-fading").match(/\w\w/g);
    const opacity = isAlive(state) ? 1 : 1 - (0.75 * (state - 2)) / (highest - 1);
    palette.set([...digits.map((pair) => Number.parseInt(pair, 16)), 255 * opacity], 4 * state);
  }
  const image = new ImageData(width, height);
  const [pixels, colours] = [image.data, palette].map(({ buffer }) => new Uint32Array(buffer));
  for (let at = 0; at < states.length; at++) pixels[at] = colours[states[at]];
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
