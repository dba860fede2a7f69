// Events in words, and the list of them.

import { card, fill, h } from "../ui/dom.js";
import { counted, nameOf, seatDot, signed } from "../ui/words.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/** @type {Record<string, string | undefined>} */
const FORFEITS = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "stayed away",
  idle: "made no move",
  removed: "was removed",
};

/** @param {string} word As the server writes it, with marks around some tiles. */
export const plainWord = (word) => word.replace(/[[\]']/g, "");

/** @param {Play} play */
export const playText = ({ at, words }) => [
  h("span", { class: "at" }, at),
  " ",
  h("b", {}, plainWord(words[0])),
];

/** @param {GameEvent} event */
function challengeText({ words, withdrawn, turn_lost }) {
  const outcome = withdrawn ? "it comes off" : turn_lost ? "it stands, turn lost" : "it stands";
  return ["challenged ", h("b", {}, plainWord(words[0])), `: ${outcome}`];
}

/** @type {Record<string, ((event: GameEvent) => Child) | undefined>} */
const TELLERS = {
  played: playText,
  exchanged: ({ count, tiles }) => `exchanged ${tiles ?? counted(count, "tile")}`,
  passed: () => "passed",
  challenged: challengeText,
  resigned: ({ reason }) => FORFEITS[reason] ?? "forfeited",
  placed: ({ name }) => ["placed ", h("bdi", {}, name)],
  attacked: ({ name, killed }) => [h("bdi", {}, name), ` removed ${killed.length || "none"}`],
};

/** @param {GameEvent} event */
export const isMove = (event) => TELLERS[event.event] !== undefined;

/** @param {GameEvent} event */
export const moveText = (event) => TELLERS[event.event]?.(event);

/**
 * @param {GameEvent} event
 * @param {Child} [remark]
 */
export function moveCells(event, remark) {
  const points =
    event.event === "played" ? event.score : event.event === "challenged" && event.points;
  return [
    seatDot(event.seat),
    nameOf(event.player),
    h("span", { class: "deed" }, moveText(event), remark),
    h("span", { class: "points" }, points ? signed(points) : ""),
  ];
}

/**
 * @param {import("./feed.js").Feed} feed
 * @param {AbortSignal} signal
 */
export function liveMoves(feed, signal) {
  const list = h("ol", { class: "moves", tabindex: 0, "aria-label": "Moves, latest first" });
  const spoken = h("p", { class: "unseen", "aria-live": "polite" });
  feed.drive(() => {
    const moves = feed.events.filter(isMove).reverse();
    fill(
      list,
      moves.length > 0
        ? moves.map((move) => h("li", { class: "move" }, moveCells(move)))
        : h("li", { class: "faint" }, "None yet."),
    );
    if (moves.length > 0) fill(spoken, moves[0].player, " ", moveText(moves[0]));
  }, signal);
  const element = card("Moves", list, spoken);
  element.classList.add("stretchy");
  return element;
}
