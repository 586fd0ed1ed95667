// A field for a board's size, with its error beside it.

import { byId, reveal } from "./dom.js";
import { words, write } from "./language.js";

/** Whether the field `id` is in order. If not, the element that describes it says what a size may be. */
export function checkSize(id: string): boolean {
  const [field, message] = [byId<HTMLInputElement>(id), byId(`${id}-error`)];
  const isValid = field.disabled || field.validity.valid;
  field.ariaInvalid = isValid ? null : "true";
  write(message, () => (isValid ? [] : [words.badSize(field.min, field.max)]));
  if (!isValid) {
    field.closest("details")?.setAttribute("open", "");
    reveal(message);
  }
  return isValid;
}
