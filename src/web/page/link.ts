// The address, and what a reload brings back.
//
// A link is one board: #board=2,2/4,0&depth=5. A fragment is never sent to the server. Whatever else was
// typed stays in the tab's history, and is no part of a link.

import type { Cells, Depth } from "./types.js";

export function linkTo(cells: Cells, depth: Depth): string {
  const rows = cells.map((row) => row.map(encodeURIComponent).join());
  return `#board=${rows.join("/")}&depth=${depth ?? "unlimited"}`;
}

/** The linked board, and its depth as it was written. */
export function readLink(): { cells: Cells; depth: string } | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  const rows = fields.get("board")?.split("/");
  if (!rows) return null;
  return { cells: rows.map((row) => row.split(",")), depth: fields.get("depth") ?? "5" };
}

/** A whole address for `link`, which leaves the language to whoever opens it. */
export function shareable(link: string): string {
  const address = new URL(link, location.href);
  address.searchParams.delete("lang");
  return address.href;
}

/** `draft` comes back as `history.state`. */
export function keep(link: string | null, draft: unknown): void {
  try {
    history.replaceState(draft, "", link ?? location.pathname + location.search);
  } catch {
    // Safari refuses a long burst of changes. The last one is made again once its board is solved.
  }
}
