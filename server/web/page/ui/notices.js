import { h } from "./dom.js";
import { iconButton } from "./icons.js";

/** @import { Child } from "./dom.js" */

const SHOWN_MS = 7000;
const MOST_SHOWN = 3;

const findTray = () => /** @type {HTMLElement} */ (document.getElementById("notices"));

/**
 * Shows a passing message over the masthead and any earlier one. A click dismisses it.
 * @param {...Child} message
 */
export function notify(...message) {
  const tray = findTray();
  const notice = h(
    "p",
    { class: "notice", onclick: (event) => event.currentTarget.remove() },
    ...message,
  );
  for (const other of [...tray.children]) if (other.isEqualNode(notice)) other.remove();
  const passing = tray.querySelectorAll(".notice:not(.posted)");
  if (passing.length === MOST_SHOWN) passing[0].remove();
  tray.append(notice);
  const expire = () => setTimeout(() => notice.remove(), SHOWN_MS);
  // One that comes while the tab is out of sight waits to be seen.
  if (document.hidden) document.addEventListener("visibilitychange", expire, { once: true });
  else expire();
}

/**
 * Shows a message that must not be missed, until the player dismisses it.
 * @param {Child} message
 * @param {{until?: AbortSignal, dismissed?: () => unknown}} settings
 */
export function post(message, { until, dismissed }) {
  const dismiss = () => {
    notice.remove();
    dismissed?.();
  };
  const words = h("span", { class: "wrapping" }, message);
  const notice = h("p", { class: "notice posted" }, words, iconButton("close", "Dismiss", dismiss));
  until?.addEventListener("abort", () => notice.remove());
  findTray().append(notice);
}
