// The WebAssembly, compiled once for the page and its workers. The page itself only makes moves,
// and reads a single board.

import init, * as rust from "./tilemax.js";
import type { Direction, Reading, Slide, Tiles } from "./types.js";

/** No text of one board need be longer, and the page reads this much without a pause. */
const LONGEST_BOARD = 20_000;

export let compiled: WebAssembly.Module;

/** An `await` at the top level would stop Safari, once two modules that load together import this. */
export async function load(): Promise<void> {
  // Streaming would need the server to know the file's media type.
  const response = await fetch(new URL("tilemax_bg.wasm", import.meta.url));
  compiled = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: compiled });
}

export function slide(tiles: Tiles, direction: Direction): Slide {
  return JSON.parse(rust.slide(Float64Array.from(tiles), direction));
}

/** The board of `text`, if it has just one, and no depth of its own. */
export function onlyBoard(text: string, reading: Reading): Tiles | null {
  if (text.length > LONGEST_BOARD) return null;
  const tiles = rust.onlyBoard(text, JSON.stringify({ ...reading, encoding: null }));
  return tiles ? [...tiles] : null;
}
