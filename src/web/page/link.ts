// A board as a link: #board=2,2/4,0&depth=5. A fragment is never sent to the server.

import { rowsOf } from "./board.js";
import type { Row } from "./types.js";

export function linkTo({ tiles, depth }: Row): string {
  return `#board=${rowsOf(tiles).join("/")}&depth=${depth ?? "unlimited"}`;
}

/** The linked board in judge format, and its depth as it was written. */
export function readLink(): { text: string; depth: string } | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  const rows = fields.get("board")?.replaceAll(",", " ").split("/");
  if (!rows) return null;
  return { text: `${rows.length}\n${rows.join("\n")}\n`, depth: fields.get("depth") ?? "5" };
}

/** Once the board has changed, reloading should not bring the linked one back. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}
