// Files that are chosen or dropped. They are taken from the start, so none is lost while the page loads.

import { byId } from "./dom.js";
import type { Source } from "./types.js";

/** Beside a `.in` file, these hold its answer and no board. */
const ANSWERS = /\.(out|ans)$/;

let waiting: Source[] = [];
let take = (sources: Source[]): void => {
  waiting = sources;
};

export function startFiles(): void {
  const chooser = byId<HTMLInputElement>("files");
  byId("open").onclick = (): void => chooser.click();
  chooser.onchange = (): void => {
    offer([...(chooser.files ?? [])].map((file) => ({ name: file.name, content: file })));
    chooser.value = "";
  };
  // Unless all three are cancelled, the browser may open the file in place of the page.
  document.ondragenter = document.ondragover = (event): void => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  document.ondrop = (event): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    offer([...event.dataTransfer.items].flatMap(sourceOf));
  };
}

/** Returns any files that came before. */
export function onFiles(act: (sources: Source[]) => void): Source[] {
  take = act;
  return waiting.splice(0);
}

function sourceOf(item: DataTransferItem): Source[] {
  const file = item.getAsFile();
  const isFolder = item.webkitGetAsEntry()?.isDirectory;
  return file ? [{ name: file.name, content: isFolder ? null : file }] : [];
}

function offer(all: Source[]): void {
  const names = new Set(all.map(({ name }) => name));
  const sources = all.filter(
    ({ name }) => !(ANSWERS.test(name) && names.has(name.replace(ANSWERS, ".in"))),
  );
  sources.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  if (sources.length) take(sources);
}
