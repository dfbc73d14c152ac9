// A pattern's cells, from RLE's runs or macrocell's nodes: { population, bounds, sample }.
//
// `sample({ left, top, columns, rows, shrink })` gives a byte for each block of 2^shrink cells a
// side, from the cell (left, top): the state of a cell that lives there, or 0. It costs by the
// blocks and the text, and never by the population. What cannot be read gives null.

const MOST_NODES = 1 << 18; // more than fit in the longest link
const MOST_LEVEL = 1024;
const NEAR_LEVELS = 16; // From this far above the blocks, a node's place is exact as a Number.

export function fromRuns(text, x, y, dropsMarkings = false) {
  const runs = []; // column, row, length and state, in turn
  const data = text.split("!", 1)[0].replace(/\s/g, "");
  const token = /(\d{0,16})(?:([p-y]?[A-X])|([.b$o*p-y]))/y;
  let [column, row, population, left, right] = [0, 0, 0, Infinity, 0];
  while (token.lastIndex < data.length) {
    const [, digits, letters, symbol] = token.exec(data) ?? [];
    const length = Number(digits || 1);
    if (digits === undefined || !length) return null;
    let state = letters ? stateOf(letters) : Number(!".b$".includes(symbol));
    if (dropsMarkings) state %= 2;
    if (state) {
      runs.push(column, row, length, state);
      population += length;
      left = Math.min(left, column);
      right = Math.max(right, column + length);
    }
    column = symbol === "$" ? 0 : column + length;
    if (symbol === "$") row += length;
  }
  if (![right, row, population].every(Number.isSafeInteger)) return null;

  function sample({ left, top, columns, rows, shrink }) {
    const blocks = new Uint8Array(columns * rows);
    const [dx, dy, side] = [Number(x - left), Number(y - top), 2 ** shrink];
    for (let at = 0; at < runs.length; at += 4) {
      const row = Math.floor((runs[at + 1] + dy) / side);
      const first = Math.max(Math.floor((runs[at] + dx) / side), 0);
      const end = Math.min(Math.ceil((runs[at] + runs[at + 2] + dx) / side), columns);
      if (row >= 0 && row < rows && first < end)
        blocks.fill(runs[at + 3], row * columns + first, row * columns + end);
    }
    return blocks;
  }

  const edges = population && [left, runs[1], right, runs.at(-3) + 1].map(BigInt);
  return { population: BigInt(population), bounds: boxAt(edges, x, y), sample };
}

// A to X are states 1 to 24, pA to pX the next 24, and so on.
function stateOf(letters) {
  const code = letters.charCodeAt(letters.length - 1) - 64;
  return letters.length > 1 ? 24 * (letters.charCodeAt(0) - 111) + code : code;
}

// A node is { level, population, edges, state, parts }. Each part is [node, column, row], and
// counts in its own size. The edges are the left, top, right and bottom of the node's cells.
export function fromNodes(lines) {
  if (lines.length > MOST_NODES) return null;
  const nodes = [null];
  for (const line of lines) {
    const node = /^[.*$]/.test(line) ? leaf(line) : branch(line, nodes);
    if (!node) return null;
    nodes.push(node);
  }
  const root = nodes.at(-1) ?? join(1, []);
  const x = -(1n << BigInt(root.level - 1));
  const y = x + 1n;

  function sample({ left, top, columns, rows, shrink }) {
    const blocks = new Uint8Array(columns * rows);

    // In blocks, from the window's corner.
    function visit(node, column, row, side) {
      if (!node.population || column >= columns || row >= rows) return;
      if (column + side <= 0 || row + side <= 0) return;
      if (side <= 1) {
        if (column >= 0 && row >= 0) blocks[(row | 0) * columns + (column | 0)] = node.state;
        return;
      }
      for (const [part, i, j] of node.parts) {
        const size = side / (1 << (node.level - part.level));
        visit(part, column + i * size, row + j * size, size);
      }
    }

    // In cells, since a great node's corner may be 2^1023 of them away.
    function approach(node, dx, dy) {
      const [side, block] = [1n << BigInt(node.level), 1n << BigInt(shrink)];
      if (dx >= BigInt(columns) * block || dy >= BigInt(rows) * block) return;
      if (dx + side <= 0n || dy + side <= 0n) return;
      if (node.level <= shrink + NEAR_LEVELS) {
        const inBlocks = (cells) => Number((cells << 8n) / block) / 256;
        return visit(node, inBlocks(dx), inBlocks(dy), 2 ** (node.level - shrink));
      }
      for (const [part, i, j] of node.parts)
        approach(part, dx + (BigInt(i) * side) / 2n, dy + (BigInt(j) * side) / 2n);
    }

    approach(root, x - left, y - top);
    return blocks;
  }

  return { population: root.population, bounds: boxAt(root.edges, x, y), sample };
}

const CELLS = Array.from({ length: 256 }, (_, state) => ({
  level: 0,
  population: 1n,
  edges: [0n, 0n, 1n, 1n],
  state,
}));

// Two states: the rows of a square of 8 x 8.
function leaf(line) {
  if (!/^([.*]{0,8}\$){1,8}$/.test(line)) return null;
  const parts = [];
  line.split("$").forEach((cells, row) => {
    for (let at = 0; at < cells.length; at++)
      if (cells[at] === "*") parts.push([CELLS[1], at, row]);
  });
  return join(3, parts);
}

// A level, and four earlier nodes by number or, at level 1, four states.
function branch(line, nodes) {
  if (!/^[1-9]\d{0,3}( \d{1,9}){4}$/.test(line)) return null;
  const [level, ...four] = line.split(" ").map(Number);
  const parts = four.flatMap((number, at) =>
    number ? [[(level === 1 ? CELLS : nodes)[number], at % 2, at >> 1]] : [],
  );
  const isWhole = level <= MOST_LEVEL && parts.every(([part]) => part?.level === level - 1);
  return isWhole ? join(level, parts) : null;
}

function join(level, parts) {
  const node = { level, population: 0n, edges: null, state: 0, parts };
  for (const [part, i, j] of parts) {
    if (!part.population) continue;
    const shifts = [BigInt(i) << BigInt(part.level), BigInt(j) << BigInt(part.level)];
    node.edges ??= [];
    for (let side = 0; side < 4; side++) {
      const [edge, known] = [part.edges[side] + shifts[side % 2], node.edges[side]];
      if (known === undefined || (side < 2 ? edge < known : edge > known)) node.edges[side] = edge;
    }
    node.population += part.population;
    node.state ||= part.state;
  }
  return node;
}

function boxAt(edges, x, y) {
  if (!edges) return null;
  const [left, top, right, bottom] = edges;
  return { x: x + left, y: y + top, width: right - left, height: bottom - top };
}
