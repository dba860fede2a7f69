// Elements are built here and never parsed, so a string can only become text.

/** @typedef {{y: number, x: number}} Point */
/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | Record<string, string | number> | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
function nodesOf(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Attributes} attributes A function is a listener, as in `onclick`; an object is the style.
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value !== "object")
      element.setAttribute(name, value === true ? "" : String(value));
    else
      for (const [property, setting] of Object.entries(value))
        element.style.setProperty(property, String(setting));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces an element's content with newly made children, unless they are no different. The
 * keyboard's focus goes to the control that is most like the one that had it.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const fresh = /** @type {Element} */ (parent.cloneNode());
  fresh.append(...nodesOf(children));
  if (fresh.isEqualNode(parent)) return;
  const likeness = (/** @type {Element} */ control) =>
    control.getAttribute("data-key") ?? control.getAttribute("href") ?? control.textContent;
  const focused = document.activeElement;
  const hadFocus = focused !== null && focused !== parent && parent.contains(focused);
  parent.replaceChildren(...fresh.childNodes);
  if (!hadFocus) return;
  const controls = /** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("a, button"));
  [...controls]
    .find((control) => likeness(control) === likeness(focused))
    ?.focus({ preventScroll: true });
}

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * If its action is one to await, it takes no other press meanwhile.
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} act
 * @param {Attributes} attributes
 */
export function button(label, act, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (made.ariaBusy) return;
    const action = act(event);
    if (!(action instanceof Promise)) return;
    made.ariaBusy = "true";
    action.finally(() => (made.ariaBusy = null));
  };
  const made = h("button", { type: "button", onclick, ...attributes }, label);
  return made;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), ...children);

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 * @param {string} kind
 */
export function dataTable(headings, rows, kind) {
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("table", { class: `data ${kind}` }, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * Offers a view the keys that no dialog, field or browser shortcut wants.
 * @param {(key: string, event: KeyboardEvent) => boolean} handle Says whether it used the key.
 * @param {AbortSignal} signal
 */
export function onKeys(handle, signal) {
  const offer = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    // AltGr, which types many alphabets' letters, can arrive as Ctrl with Alt.
    if (event.metaKey || event.ctrlKey !== event.altKey) return;
    if (document.querySelector("dialog[open]") || target.closest("input, select, textarea")) return;
    if (["Enter", " "].includes(event.key) && target.closest("a, button, summary")) return;
    if (handle(event.key, event)) event.preventDefault();
  };
  document.addEventListener("keydown", offer, { signal });
}

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowUp: { y: -1, x: 0 },
  ArrowDown: { y: 1, x: 0 },
  ArrowLeft: { y: 0, x: -1 },
  ArrowRight: { y: 0, x: 1 },
};

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
