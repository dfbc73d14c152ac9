// The page's one reader of the address's fragment, for what is shown until Python is ready.
// formats/link.py defines the fragment and has the last word. A test holds the two together.

import { readMacrocell, readRle, readTyped } from "./loading/patterns.js";

const KEYS = ["v1", "rle", "rule", "markings", "pattern", "tab", "embed", "play", "gps", "step"];
const MOST_CHARACTERS = 2_000_000; // as link.py has it
const MOST_BYTES = 4 << 20;
const PIECE_BYTES = 4096; // A browser inflates each piece whole, to as much as 1,000 times its size.
const VIEW = /^(-?\d+)(?:\/([1-9]\d*))? (-?\d+)(?:\/([1-9]\d*))? ([1-9]\d*)(?:\/([1-9]\d*))?$/;

/**
 * Reads a fragment, without its `#`. It gives at once
 *   embed, tab   as the link asks, even if the rest of it is damaged
 *   isLink       whether it names a pattern, or tries to
 *   id           the library's name for that pattern, or null
 * and `unpack()` resolves to the pattern that the link holds, with its `view`, or else to null.
 */
export function readFragment(fragment) {
  const fields = new Map(new URLSearchParams(fragment.replaceAll("+", "%2B")));
  const keys = [...fields.keys()];
  const isTyped = fields.has("rle") || fields.has("rule");
  const isOn = (key) => !["0", "false"].includes(fields.get(key) ?? "0");
  const isDamaged =
    fragment.length > MOST_CHARACTERS ||
    keys.some((key) => /^v\d+$/.test(key) && key !== "v1" && fields.get(key)) ||
    (keys.length > 0 && !keys.some((key) => KEYS.includes(key))) ||
    (isTyped &&
      !fields.has("v1") &&
      (fields.has("pattern") || fields.get("rle") === "" || fields.get("rule") === ""));
  const id = (!isDamaged && fields.get("pattern")?.toLowerCase()) || null;

  async function unpack() {
    if (isDamaged) return null;
    if (fields.has("v1")) return readPayload(await inflate(fields.get("v1")));
    if (!isTyped) return null;
    return readTyped(fields.get("rle") ?? "", fields.get("rule"), isOn("markings"));
  }

  return {
    embed: isOn("embed"),
    tab: fields.get("tab") ?? null,
    isLink: isDamaged || isTyped || fields.has("v1") || id !== null,
    id,
    unpack: () => unpack().catch(() => null), // Python will say what is wrong.
  };
}

async function inflate(data) {
  const binary = atob(data.replace(/=+$/, "").replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  let [offset, size] = [0, 0];
  const pieces = new ReadableStream({
    pull(stream) {
      if (offset < packed.length) stream.enqueue(packed.subarray(offset, offset + PIECE_BYTES));
      else stream.close();
      offset += PIECE_BYTES;
    },
  });
  const limit = new TransformStream({
    transform(piece, stream) {
      size += piece.length;
      if (size > MOST_BYTES) throw new RangeError("the link holds too much");
      stream.enqueue(piece);
    },
  });
  return new Response(
    pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
  ).text();
}

// A line for the view, which is three fractions or empty, and then a file.
function readPayload(payload) {
  const line = payload.split("\n", 1)[0];
  const text = payload.slice(line.length + 1);
  const found = line.length < 4000 && VIEW.exec(line);
  if (line && !found) return null;
  const fraction = (at) => [BigInt(found[at]), BigInt(found[at + 1] ?? 1)];
  const view = found ? { x: fraction(1), y: fraction(3), zoom: fraction(5) } : null;
  return { ...(text.startsWith("[M2]") ? readMacrocell(text) : readRle(text)), view };
}
