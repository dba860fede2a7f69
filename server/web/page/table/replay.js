// Stepping through an ended game. Step 0 is its start, step N follows its Nth move, and one more
// step shows the final scores.

import { server, tolerate } from "../client/connection.js";
import { lineChart } from "../ui/chart.js";
import { button, card, clamp, fill, h, onKeys } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { nameOf, seatColour } from "../ui/words.js";
import { tableLayout } from "./layout.js";
import { Logs } from "./logs.js";
import { isMove, moveCells, moveText } from "./moves.js";
import { outcomeCard } from "./outcome.js";
import { isSealed } from "./result.js";
import { retry } from "./retry.js";
import { emptyScoreboard, playerCards } from "./scoreboard.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Move } from "./moves.js" */
/** @typedef {{seat: number, points: number}} Gain */

/**
 * With their secrets, which only an export has, unless those are no longer kept.
 * @param {Feed} feed
 */
export async function recordedEvents(feed) {
  const reply = feed.record
    ? feed
    : await server.ask("export", feed.address).catch(tolerate("history_gone", "limit_reached"));
  const events = /** @type {Protocol.Event[]} */ (reply?.record?.events ?? feed.events);
  return {
    moves: events.filter(isMove),
    started: events.find((event) => event.event === "started"),
  };
}

/**
 * The scores at each step. They are worked out from the end, since a fork does not start at 0.
 * @param {Protocol.State} state
 * @param {{gains?: Gain[], adjustments?: number[]}} game What each move gained, and then the ending.
 */
function scoresByStep({ players, time_penalties = [] }, { gains = [], adjustments = [] }) {
  const final = players.map((player) => player.score);
  let scores = final.map(
    (score, seat) => score - (adjustments[seat] ?? 0) + (time_penalties[seat] ?? 0),
  );
  const steps = [final, scores];
  for (const { seat, points } of gains.toReversed())
    steps.push((scores = scores.with(seat, scores[seat] - points)));
  return steps.reverse();
}

/**
 * The turn of each step. A resignation out of turn has none of its own, and falls in the turn of
 * the move that follows it. The start is before the first turn, and the end after the last.
 * @param {Move[]} moves
 */
function turnsByStep(moves) {
  // A pause uses up a turn's number, so they need not be consecutive.
  const end = (moves.findLast(({ turn }) => turn)?.turn ?? 0) + 1;
  let next = end;
  const turns = moves.toReversed().map(({ turn }) => (next = turn ?? next));
  return [next, ...turns.reverse(), end];
}

export class Replay {
  #players = emptyScoreboard();
  #chart = h("div");
  #list = h("ol", { class: "moves" });
  #caption = h("p", { class: "status", "aria-live": "polite" });
  #slider = h("input", {
    type: "range",
    "aria-label": "Step",
    oninput: (event) => this.go(event.target.valueAsNumber),
  });
  #retry = button(
    "Retry from this turn",
    () => retry(this.feed, this.moves, this.#turns[this.step]),
    { class: "retry" },
  );
  #turns;
  #logs;

  /**
   * @param {Feed} feed
   * @param {Move[]} moves
   * @param {{gains?: Gain[], adjustments?: number[], scores?: number[][], show: (step: number) => void, remark?: (move: Move) => Child}} game
   *   It gives either the `scores` at every step, or the `gains` and `adjustments` that led to the last.
   */
  constructor(feed, moves, game) {
    this.feed = feed;
    this.moves = moves;
    this.game = game;
    this.scores = game.scores ?? scoresByStep(feed.state, game);
    this.step = moves.length + 1;
    this.#turns = turnsByStep(moves);
    this.#logs = new Logs(feed, moves);
    this.#slider.max = String(this.step);
  }

  /** @returns {Move | undefined} */
  get move() {
    return this.moves[this.step - 1];
  }

  /** @param {number} step */
  go(step) {
    this.step = clamp(step, 0, this.moves.length + 1);
    this.#showStep();
    const row = /** @type {HTMLElement | undefined} */ (
      this.#list.children[clamp(this.step, 1, this.moves.length) - 1]
    );
    if (row)
      this.#list.scrollTop = row.offsetTop - (this.#list.clientHeight - row.offsetHeight) / 2;
  }

  /** Also draws the list again, for when the remarks have changed. */
  render() {
    const row = (/** @type {Move} */ move, /** @type {number} */ index) => {
      const remark = this.game.remark?.(move) || this.#logs.remark(index + 1);
      return button(moveCells(this.feed, move, remark), () => this.go(index + 1), {
        class: "move",
        "data-key": index,
      });
    };
    fill(
      this.#list,
      this.moves.map((move, index) => h("li", {}, row(move, index))),
    );
    this.#showStep();
  }

  #showStep() {
    const { feed, step, move, scores } = this;
    const pick = (/** @type {number} */ chosen) => this.go(chosen);
    const lines = feed.state.players.map((_, seat) => ({
      colour: seatColour(seat),
      values: scores.map((all) => all[seat]),
    }));
    fill(this.#players, playerCards(feed, { scores: scores[step], active: move?.seat ?? null }));
    fill(
      this.#chart,
      lineChart("Scores, turn by turn", lines, { width: 380, height: 110, marked: step, pick }),
    );
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#list.children[step - 1]?.firstElementChild?.setAttribute("aria-current", "step");
    const when = `${move?.turn ? "Turn" : "During turn"} ${this.#turns[step]}: `;
    fill(
      this.#caption,
      move ? [feed.hasTurns && when, nameOf(move.player), " "] : step ? "The end" : "The start",
      move && moveText(feed.game, move),
    );
    this.#slider.value = String(step);
    // The game may have ended before this turn's move was made.
    this.#retry.disabled = !this.moves.some(({ turn }) => turn === this.#turns[step]);
    this.#logs.show(step);
    this.game.show(step);
  }

  /**
   * @param {{board: Child, hand?: Child, review?: Child}} parts
   * @param {AbortSignal} signal
   */
  layOut({ board, hand, review }, signal) {
    /** @type {[key: string, icon: Parameters<typeof iconButton>[0], label: string, by: number][]} */
    const jumps = [
      ["Home", "first", "To the start", -Infinity],
      ["ArrowLeft", "back", "Previous turn", -1],
      ["ArrowRight", "forward", "Next turn", 1],
      ["End", "last", "To the end", Infinity],
    ];
    const buttons = jumps.map(([, icon, label, by]) =>
      iconButton(icon, label, () => this.go(this.step + by)),
    );
    onKeys((pressed) => {
      const index = jumps.findIndex(([key]) => key === pressed);
      buttons[index]?.click();
      return index >= 0;
    }, signal);
    // Retry and review need a session on this server, which a record alone does not have.
    const hasSession = !this.feed.record;
    const stepper = h(
      "div",
      { class: "stepper" },
      buttons.slice(0, 2),
      this.#slider,
      buttons.slice(2),
      hasSession && !isSealed(this.feed.state) && this.#retry,
    );
    const moves = card("Moves", this.#chart, this.#list);
    moves.classList.add("stretchy");
    this.render();
    return tableLayout(this.feed, {
      players: [this.#players, outcomeCard(this.feed)],
      board,
      controls: h("div", { class: "controls" }, hand, this.#caption, stepper),
      cards: [h("div", {}, hasSession ? review : this.#logs.element), moves],
    });
  }
}
