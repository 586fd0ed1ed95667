// Small helpers. Text only ever enters the page as text nodes.

export type Content = Node | string;

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function field(id: string): HTMLInputElement {
  return byId<HTMLInputElement>(id);
}

/** Scrolls the page no further than it takes to show `element`. */
export function reveal(element: HTMLElement): void {
  element.scrollIntoView({ block: "nearest" });
}

/** The word that `text` starts with, or else its first character. */
export function wordAt(text: string): string {
  return text.match(/^([^\s,;|[\]]+|.)/su)?.[0] ?? "";
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...content);
  return element;
}

export function button(className: string, act: () => void, ...content: Content[]): HTMLElement {
  return Object.assign(make("button", className, ...content), { type: "button", onclick: act });
}

/** Sets custom properties, for the style sheet to use. */
export function styled<Kind extends HTMLElement>(
  element: Kind,
  properties: Record<string, number>,
): Kind {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
