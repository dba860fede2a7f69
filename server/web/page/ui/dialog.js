import { button, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { inWords } from "./notices.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {string} title
 * @param {Child} body
 * @param {{insist?: boolean}} settings With `insist`, it cannot be dismissed.
 */
export function openDialog(title, body, { insist = false } = {}) {
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: insist ? "none" : "any" },
    h("h2", {}, title),
    body,
  );
  if (insist) dialog.addEventListener("cancel", (event) => event.preventDefault());
  else dialog.append(iconButton("close", "Close", () => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form that stays open, with the reason, if `submit` fails.
 * @param {string} title
 * @param {Child} body
 * @param {string} verb
 * @param {() => unknown} submit
 * @param {{insist?: boolean}} settings
 */
export function askFor(title, body, verb, submit, settings = {}) {
  const problem = h("p", { class: "problem", role: "alert" });
  const go = h("button", { class: "primary" }, verb);
  const cancel = !settings.insist && button("Cancel", () => dialog.close());
  let busy = false;
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      problem.textContent = inWords(error);
    }
    busy = false;
  };
  const form = h("form", { onsubmit }, body, problem, h("div", { class: "buttons" }, cancel, go));
  const dialog = openDialog(title, form, settings);
  return dialog;
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export const field = (text, control) =>
  h("label", { class: "field" }, h("span", {}, text), control);

/**
 * @param {string} text
 * @param {HTMLInputElement} box
 */
export const tick = (text, box) => h("label", { class: "tick" }, box, text);

/**
 * @param {[value: string, text: string][]} choices
 * @param {string} [chosen]
 */
export const menu = (choices, chosen) =>
  h(
    "select",
    {},
    choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );

/**
 * Text to pass on, with a button that copies it.
 * @param {string} name
 * @param {string} text
 */
export function copyable(name, text) {
  const box = h("input", {
    readonly: true,
    value: text,
    "aria-label": name,
    onfocus: (event) => event.target.select(),
  });
  const copy = button("Copy", async () => {
    box.select();
    // A page on a LAN address is not a secure context, and so has no `clipboard`.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else document.execCommand("copy");
    copy.textContent = "Copied";
  });
  return h("div", { class: "copyable" }, box, copy);
}
