// Stepping through an ended game. Step 0 is its start, step N follows its Nth move, and one more
// step shows the final scores.

import { server, tolerate } from "../client/connection.js";
import { lineChart } from "../ui/chart.js";
import { button, card, clamp, fill, h, onKeys } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { nameOf, seatColour } from "../ui/words.js";
import { tableLayout } from "./layout.js";
import { isMove, moveCells, moveText } from "./moves.js";
import { outcomeCard, retry } from "./outcome.js";
import { emptyScoreboard, playerCards } from "./scoreboard.js";

/** @typedef {import("../ui/dom.js").Child} Child */
/** @typedef {{seat: number, points: number}} Gain */

/**
 * With the racks, which only an export has. None if they are no longer kept.
 * @param {import("./feed.js").Feed} feed
 */
export async function recordedEvents(feed) {
  const reply = await server
    .ask("export", feed.address)
    .catch(tolerate("history_gone", "limit_reached"));
  const events = reply?.record.events ?? feed.events;
  return { moves: events.filter(isMove), started: events.find(({ event }) => event === "started") };
}

/**
 * The scores at each step. They are worked out from the end, since a fork does not start at 0.
 * @param {State} state
 * @param {Gain[]} gains
 */
function scoresByStep({ players, adjustments = [], time_penalties = [] }, gains) {
  const final = players.map((player) => player.score);
  let scores = final.map(
    (score, seat) => score - (adjustments[seat] ?? 0) + (time_penalties[seat] ?? 0),
  );
  const steps = [final, scores];
  for (const { seat, points } of gains.toReversed())
    steps.push((scores = scores.with(seat, scores[seat] - points)));
  return steps.reverse();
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
  #retry = button("Retry from this turn", () => this.move && retry(this.state, this.move));

  /**
   * @param {State} state
   * @param {GameEvent[]} moves
   * @param {{gains: Gain[], show: (step: number) => void, remark?: (move: GameEvent) => Child}} game
   */
  constructor(state, moves, game) {
    this.state = state;
    this.moves = moves;
    this.game = game;
    this.scores = scoresByStep(state, game.gains);
    this.step = moves.length + 1;
    this.#slider.max = String(this.step);
  }

  /** @returns {GameEvent | undefined} */
  get move() {
    return this.moves[this.step - 1];
  }

  /** @param {number} step */
  go(step) {
    this.step = clamp(step, 0, this.moves.length + 1);
    this.render();
    const row = /** @type {HTMLElement | undefined} */ (
      this.#list.children[clamp(this.step, 1, this.moves.length) - 1]
    );
    if (row)
      this.#list.scrollTop = row.offsetTop - (this.#list.clientHeight - row.offsetHeight) / 2;
  }

  render() {
    const { state, step, move, scores } = this;
    const pick = (/** @type {number} */ chosen) => this.go(chosen);
    const lines = state.players.map((_, seat) => ({
      colour: seatColour(seat),
      values: scores.map((all) => all[seat]),
    }));
    const row = (/** @type {GameEvent} */ each, /** @type {number} */ index) =>
      button(moveCells(each, this.game.remark?.(each)), () => pick(index + 1), {
        class: "move",
        "data-key": index,
        "aria-current": each === move && "step",
      });
    fill(this.#players, playerCards(state, { scores: scores[step], active: move?.seat ?? null }));
    fill(
      this.#chart,
      lineChart("Scores, turn by turn", lines, { width: 380, height: 110, marked: step, pick }),
    );
    fill(
      this.#list,
      this.moves.map((each, index) => h("li", {}, row(each, index))),
    );
    fill(
      this.#caption,
      move
        ? [`Turn ${move.turn}: `, nameOf(move.player), " "]
        : step === 0
          ? "The start"
          : "The end",
      move && moveText(move),
    );
    this.#slider.value = String(step);
    this.#retry.disabled = move === undefined;
    this.game.show(step);
  }

  /**
   * @param {{board: Child, rack?: Child, review?: Child}} parts
   * @param {AbortSignal} signal
   */
  layOut({ board, rack, review }, signal) {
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
    const stepper = h(
      "div",
      { class: "stepper" },
      buttons.slice(0, 2),
      this.#slider,
      buttons.slice(2),
      this.#retry,
    );
    const moves = card("Moves", this.#chart, this.#list);
    moves.classList.add("stretchy");
    this.render();
    return tableLayout(this.state, {
      players: [this.#players, outcomeCard(this.state)],
      board,
      controls: h("div", { class: "controls" }, rack, this.#caption, stepper),
      cards: [h("div", {}, review), moves],
    });
  }
}
