// The fields that an arena's forms share.

import { field, numberField } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {number} [value] */
export const gamesField = (value) =>
  numberField("Games to play", { value: value || undefined, placeholder: "Until settled" });

/** @param {string} text */
export function deadlineField(text) {
  const input = h("input", { type: "datetime-local" });
  function value() {
    if (!input.value) return undefined;
    const ms = new Date(input.value).getTime();
    if (ms < Date.now()) throw new Error("that deadline has already passed");
    return ms;
  }
  return { control: field(text, input), value };
}
