// Events in words, and the list of them.

import { card, fill, h } from "../ui/dom.js";
import { nameOf, seatDot, signed } from "../ui/words.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Game } from "./game.js" */
/** @typedef {Exclude<Extract<Protocol.Event, {seq: number, seat: number}>, {event: (typeof NOT_MOVES)[number]}>} Move */

/** These name a seat too. */
const NOT_MOVES = /** @type {const} */ ([
  "joined",
  "left",
  "declined",
  "paused",
  "time_added",
  "call_off_offered",
  "call_off_ended",
]);

/** @type {Record<string, string | undefined>} */
const FORFEITS = {
  resigned: "resigned",
  timeout: "ran out of time",
  abandoned: "stayed away",
  idle: "made no move",
  removed: "was removed",
  waiting: "gave no answer",
  crash: "crashed",
  illegal: "made an illegal move",
  memory: "ran out of memory",
  processes: "started too many processes",
  disk: "wrote too much to disk",
  output: "printed too much",
  cancelled: "had the game cancelled on their turn",
};

/**
 * @param {Protocol.Event} event
 * @returns {event is Move}
 */
export const isMove = (event) =>
  "seq" in event && "seat" in event && !NOT_MOVES.some((name) => name === event.event);

/**
 * @param {Game} game
 * @param {Move} move
 */
export function moveText(game, move) {
  if (move.event === "resigned") return FORFEITS[move.reason] ?? "forfeited";
  return move.event === "passed" ? "passed" : game.tell(move);
}

/**
 * The mover's line, and one for anybody else whose score the move changed.
 * @param {Pick<Feed, "game" | "state" | "events">} feed
 * @param {Move} move
 * @param {Child} [remark]
 */
function moveLines({ game, state, events }, move, remark) {
  /** @type {(seat: number, points: number | undefined, ...deed: Child[]) => HTMLElement[]} */
  const line = (seat, points, ...deed) => [
    seatDot(seat),
    nameOf(state.players[seat]?.name ?? move.player),
    h("span", { class: "deed" }, ...deed),
    h("span", { class: "points" }, points ? signed(points) : ""),
  ];
  const effect = game.sideEffect?.(move);
  return [
    line(move.seat, game.points?.(move, events), moveText(game, move), remark),
    ...(effect ? [line(effect.seat, effect.points, effect.text)] : []),
  ];
}

/** @type {(...of: Parameters<typeof moveLines>) => HTMLElement[]} */
export const moveCells = (...of) => moveLines(...of).flat();

/**
 * For a phone, where the list is below the screen: the latest move, and whether to answer it.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function lastMove(feed, signal) {
  const line = h("p", { class: "last-move", "aria-hidden": "true" });
  const small = matchMedia("(width < 46rem), (orientation: portrait), (height < 30rem)");
  const render = () => {
    const move = feed.events.findLast(isMove);
    fill(
      line,
      small.matches && [
        h("span", {}, move && moveLines(feed, move)[0]),
        feed.mayMove && h("b", { class: "urgent" }, "Your turn"),
      ],
    );
  };
  small.addEventListener("change", render, { signal });
  feed.drive(render, signal);
  return line;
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
        ? moves
            .flatMap((move) => moveLines(feed, move).reverse())
            .map((cells) => h("li", { class: "move" }, cells))
        : h("li", { class: "faint" }, "None yet."),
    );
    if (moves.length > 0) fill(spoken, moves[0].player, " ", moveText(feed.game, moves[0]));
  }, signal);
  const element = card("Moves", list, spoken);
  element.classList.add("stretchy");
  return element;
}
