// The page's language, and whatever must be written again when that changes.

import { byId, type Content } from "./dom.js";
import { english, type Words } from "./english.js";
import { korean } from "./korean.js";
import { shareable } from "./link.js";

const STORED = "tilemax-language";
const writers = new Map<HTMLElement, () => Content[]>();

export let words: Words = english;

/** Fills `element` now, and again in each new language. */
export function write(element: HTMLElement, content: () => Content[]): void {
  writers.set(element, content);
  element.replaceChildren(...content());
}

function setLanguage(chosen: Words): void {
  words = chosen;
  document.documentElement.lang = words.code;
  byId("language").lang = words === english ? "ko" : "en";
  const labels: Record<string, string> = words.labels;
  for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
    element.textContent = labels[element.dataset.text ?? ""] ?? "";
  }
  for (const element of document.querySelectorAll<HTMLElement>("[data-label]")) {
    element.title = element.ariaLabel = labels[element.dataset.label ?? ""] ?? "";
  }
  for (const [element, content] of writers) element.replaceChildren(...content());
}

/** The visitor's choice stays out of the address, so that a link does not pass it on. */
export function startLanguage(): void {
  const linked = new URLSearchParams(location.search).get("lang");
  const wanted = linked ?? storage()?.getItem(STORED) ?? navigator.language;
  setLanguage(wanted.startsWith("ko") ? korean : english);
  byId("language").onclick = (): void => {
    setLanguage(words === english ? korean : english);
    storage()?.setItem(STORED, words.code);
    history.replaceState(history.state, "", shareable(location.hash));
  };
}

/** A browser that blocks cookies refuses this too. */
function storage(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function count(value: number): string {
  return value.toLocaleString(words.code);
}

/** Three digits, such as 1.23M. Thousands are written out, as Korean does. */
export function roughly(value: number): string {
  if (value < 10_000)
    return value.toLocaleString(words.code, { maximumSignificantDigits: value < 1000 ? 3 : 4 });
  return value.toLocaleString(words.code, { notation: "compact", maximumSignificantDigits: 3 });
}
