import { button, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { notify } from "./notices.js";
import { inWords } from "./refusals.js";

/** @typedef {import("./dom.js").Child} Child */
/**
 * @typedef {object} Settings
 * @property {AbortSignal} [until] It closes when what it is about has gone.
 * @property {boolean} [insist] The player cannot dismiss it, and it outlasts the view.
 */

const SETTLED = "settled";

/**
 * @param {string} title
 * @param {Child} body
 * @param {Settings} settings
 */
export function openDialog(title, body, { until, insist = false } = {}) {
  const dialog = h(
    "dialog",
    { "aria-label": title, class: insist && "insistent" },
    h("h2", {}, title),
    body,
  );
  if (until?.aborted) return dialog;
  const settle = () => dialog.close(SETTLED);
  until?.addEventListener("abort", settle);
  dialog.addEventListener("close", () => {
    // A browser lets a page refuse Esc or a phone's Back only once.
    if (insist && dialog.returnValue !== SETTLED && !until?.aborted) return dialog.showModal();
    until?.removeEventListener("abort", settle);
    dialog.remove();
  });
  if (!insist) offerWaysOut(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {HTMLDialogElement} dialog */
function offerWaysOut(dialog) {
  dialog.append(iconButton("close", "Close", () => dialog.close()));
  // By where the press began, since a selection of text may end anywhere.
  let outside = false;
  dialog.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    outside = target === dialog && (x < left || x > right || y < top || y > bottom);
  });
  dialog.addEventListener("click", ({ target }) => outside && target === dialog && dialog.close());
}

/**
 * A form that stays open, with the reason, if `submit` fails. Once sent, it cannot be cancelled.
 * @param {string} title
 * @param {Child} body
 * @param {string} verb
 * @param {() => unknown} submit
 * @param {Settings} settings
 */
export function askFor(title, body, verb, submit, settings = {}) {
  const problem = h("p", { class: "problem", role: "alert" });
  const go = h("button", { class: "primary" }, verb);
  const cancel = button("Cancel", () => dialog.close(), { hidden: settings.insist });
  const showBusy = (/** @type {boolean} */ busy) => {
    cancel.disabled = busy;
    go.textContent = busy ? "Sending…" : verb;
  };
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (cancel.disabled) return;
    showBusy(true);
    try {
      await submit();
      dialog.close(SETTLED);
    } catch (error) {
      if (dialog.open) problem.textContent = inWords(error);
      else notify(inWords(error));
    }
    showBusy(false);
  };
  const form = h("form", { onsubmit }, body, problem, h("div", { class: "buttons" }, cancel, go));
  // A browser cannot point at a wrong field that is folded away.
  const unfold = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest("details")?.setAttribute("open", "");
  form.addEventListener("invalid", unfold, true);
  const dialog = openDialog(title, form, settings);
  return dialog;
}

/**
 * @param {Child} text
 * @param {HTMLElement} control
 */
export const field = (text, control) =>
  h("label", { class: "field" }, h("span", {}, text), control);

/**
 * @param {string} text
 * @param {import("./dom.js").Attributes} attributes
 */
export function numberField(text, attributes) {
  const input = h("input", { type: "number", min: 1, ...attributes });
  return { control: field(text, input), value: () => input.valueAsNumber || undefined };
}

/**
 * @param {Child} text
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

/**
 * An address on this page, to pass on.
 * @param {string} name
 * @param {string} route
 */
export function shareable(name, route) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    copyable(name, new URL(route, location.href).href),
    isLocal &&
      h(
        "p",
        { class: "faint small" },
        "This link works only on this computer. For others, start the server with ",
        h("code", {}, "--bind 0.0.0.0"),
        " and open the page at this computer's address.",
      ),
  ];
}
