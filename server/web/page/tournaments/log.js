// What the directors have done, for everyone to read.

import { button, card, fill, h } from "../ui/dom.js";
import { timeOfDay } from "../ui/words.js";

const FIRST_SHOWN = 8;

/** @param {Protocol.Act} act */
const line = ({ at_ms, act, message }) =>
  h(
    "li",
    { class: act === "announce" && "announced" },
    h("time", { class: "at" }, timeOfDay(at_ms)),
    h("span", { class: "wrapping" }, message),
  );

/** @param {import("./live.js").LiveTournament} live */
export function logCard(live) {
  const body = h("div");
  const element = card("Log", body);
  let count = FIRST_SHOWN;
  const showMore = () => {
    count *= 4;
    render();
  };
  function render() {
    const lines = live.log.slice(-count).reverse().map(line);
    element.hidden = lines.length === 0;
    fill(
      body,
      h("ol", { class: "acts", "aria-label": "Log, latest first" }, lines),
      live.log.length > count && button("Show earlier", showMore, { class: "link" }),
    );
  }
  return { element, render };
}
