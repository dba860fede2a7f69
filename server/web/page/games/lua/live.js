// A game under way. A move is picked from the list, or by clicking the squares that it names.

import { resignButton, standingBy, tableLayout } from "../../table/layout.js";
import { liveMoves } from "../../table/moves.js";
import { isPlaying } from "../../table/result.js";
import { liveScoreboard } from "../../table/scoreboard.js";
import { ARROWS, button, card, fill, h, onKeys } from "../../ui/dom.js";
import { Board } from "./board.js";
import { clicksOf } from "./squares.js";

/** @import { Feed } from "../../table/feed.js" */

/** With more moves than this, a field narrows the list. */
const MANY_MOVES = 30;
const MOST_LISTED = 200;

class LuaTable {
  #status = h("p", { class: "status", role: "status" });
  #choices = h("div", { class: "choices", role: "group", "aria-label": "Your moves" });
  #filter = h("input", {
    type: "search",
    "aria-label": "Find a move",
    placeholder: "Find a move",
    oninput: () => this.#offer(),
  });
  #actions = h("div", { class: "actions" });
  /** @type {number[]} The cells clicked so far. */
  #picked = [];
  /** @type {{turn: number, view: unknown} | undefined} */
  #shown;

  /**
   * @param {Feed} feed
   * @param {AbortSignal} signal
   */
  constructor(feed, signal) {
    this.feed = feed;
    this.signal = signal;
    this.board = new Board(feed.state, (cell) => this.#pick(cell));
    const controls = [this.board.facts, this.#status, this.#filter, this.#choices, this.#actions];
    this.element = tableLayout(feed, {
      players: liveScoreboard(feed, signal),
      board: this.board.element,
      controls: h("div", { class: "controls" }, controls),
      cards: [
        feed.game.about !== "" && card("How to play", h("p", { class: "small" }, feed.game.about)),
        liveMoves(feed, signal),
      ],
    });
    onKeys((key) => {
      const move = ARROWS[key] && key.slice("Arrow".length).toLowerCase();
      if (!move || !this.#moves.includes(move)) return false;
      this.#send(move);
      return true;
    }, signal);
    feed.drive(() => this.#update(), signal);
  }

  get #moves() {
    return (this.feed.mayMove && this.feed.state.moves) || [];
  }

  /** The moves that begin with the squares clicked so far, each with the clicks that it has left. */
  get #candidates() {
    return this.#moves.flatMap((move) => {
      const clicks = clicksOf(move, this.board.layout);
      const fits = this.#picked.every((cell, index) => clicks[index]?.includes(cell));
      return fits ? [{ move, left: clicks.slice(this.#picked.length) }] : [];
    });
  }

  #update() {
    const { state } = this.feed;
    if (this.#shown?.turn !== state.turn) {
      this.board.take(state.view, this.#shown?.view);
      this.#shown = { turn: state.turn, view: state.view };
      this.#picked = [];
      this.#filter.value = "";
    }
    fill(this.#actions, isPlaying(state) && resignButton(this.feed));
    this.#offer();
  }

  #offer() {
    const candidates = this.#candidates;
    /** @type {Map<number, string>} */
    const open = new Map(this.#picked.map((cell) => [cell, "Choose again"]));
    for (const { move, left } of candidates) {
      const label = left.length > 1 ? `Begin ${move}` : `Play ${move}`;
      for (const cell of left[0] ?? []) open.set(cell, label);
    }
    this.board.draw(open, this.#picked);

    this.#filter.hidden = this.#moves.length <= MANY_MOVES;
    const wanted = this.#filter.value.trim().toLowerCase();
    const listed = candidates.filter(({ move }) => move.toLowerCase().includes(wanted));
    fill(
      this.#choices,
      listed
        .slice(0, MOST_LISTED)
        .map(({ move }) => button(h("bdi", {}, move || "(blank)"), () => this.#send(move))),
      listed.length > MOST_LISTED &&
        h("span", { class: "faint small" }, `and ${listed.length - MOST_LISTED} more`),
    );
    const { mayMove } = this.feed;
    const place = this.board.layout.naming === "column" ? "a column" : "a square";
    const advice =
      open.size > this.#picked.length ? `Choose ${place}, or a move.` : "Choose a move.";
    this.#status.dataset.tone = mayMove ? "prompt" : "";
    fill(this.#status, mayMove ? `Your turn. ${advice}` : standingBy(this.feed));
  }

  /** @param {number} cell */
  #pick(cell) {
    const goesOn = this.#candidates.some(({ left }) => left[0]?.includes(cell));
    this.#picked = goesOn ? [...this.#picked, cell] : [];
    const [first, ...others] = this.#candidates;
    if (goesOn && others.length === 0 && first.left.length === 0) return this.#send(first.move);
    return this.#offer();
  }

  /** @param {string} move */
  #send(move) {
    this.#picked = [];
    return this.feed.move("move", { move });
  }
}

/** @type {(feed: Feed, signal: AbortSignal) => HTMLElement} */
export const luaTable = (feed, signal) => new LuaTable(feed, signal).element;
