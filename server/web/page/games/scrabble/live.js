// A game under way, for a player or a watcher.

import { server } from "../../client/connection.js";
import { recallView, rememberView } from "../../client/saved.js";
import { pass, resignButton, standingBy, tableLayout } from "../../table/layout.js";
import { liveMoves } from "../../table/moves.js";
import { isPlaying } from "../../table/result.js";
import { liveScoreboard } from "../../table/scoreboard.js";
import { button, fill, h } from "../../ui/dom.js";
import { iconButton } from "../../ui/icons.js";
import { inWords } from "../../ui/refusals.js";
import { counted } from "../../ui/words.js";
import { Board } from "./board.js";
import { chooseExchange, chooseHint } from "./dialogs.js";
import { Draft } from "./draft.js";
import { listenToPointer } from "./pointing.js";
import { emptyRack, showRack } from "./rack.js";
import { wordList } from "./telling.js";
import { readSquare, TileSet } from "./tiles.js";
import { listenToKeys } from "./typing.js";
import { unseenTiles } from "./unseen.js";

const HOW_TO_MOVE = matchMedia("(pointer: coarse)").matches
  ? "Tap a square, then your tiles."
  : "Drag tiles, or pick a square and type.";

class ScrabbleTable {
  #draft = new Draft();
  #rack = emptyRack();
  #status = h("p", { class: "status", role: "status" });
  #unseen = h("section", { class: "card" });
  #buttons = {
    hint: button("Hint", () => this.#hint()),
    exchange: button("Exchange", () => this.#exchange()),
    pass: button("Pass", () => this.#pass()),
    challenge: button("Challenge", () => this.feed.move("challenge", {})),
    play: button("Play", () => this.#play(), { class: "primary" }),
  };
  #forPlayers = h("div", { class: "hand" });
  #actions = h("div", { class: "actions" });
  /** What the status line is about, so that a late answer about anything else is dropped. */
  #subject = "";
  #savedOrder = "";

  /**
   * @param {import("./tiles.js").Feed} feed
   * @param {AbortSignal} signal
   */
  constructor(feed, signal) {
    const { state } = (this.feed = feed);
    this.tiles = new TileSet(state);
    this.board = new Board(state);
    this.board.grid.tabIndex = 0;
    const edit = (/** @type {"shuffle" | "clear"} */ change) => () => {
      if (!feed.sending) this.#draft[change]();
      this.#render();
    };
    this.#forPlayers.append(
      iconButton("shuffle", "Shuffle", edit("shuffle")),
      this.#rack,
      iconButton("recall", "Take tiles back", edit("clear")),
    );
    // So that Enter plays, and does not press again what the pointer last did.
    this.#forPlayers.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.board.grid.focus({ preventScroll: true });
    });
    this.#actions.append(resignButton(feed), ...Object.values(this.#buttons));
    if (isPlaying(state)) {
      const editor = {
        feed,
        draft: this.#draft,
        letters: this.tiles.letters,
        changed: () => this.#render(),
      };
      listenToPointer(editor, [this.board.grid, this.#rack], signal);
      listenToKeys(
        editor,
        { start: readSquare(state.start), grid: this.board.grid, play: () => this.#play() },
        signal,
      );
    }
    this.element = tableLayout(feed, {
      players: liveScoreboard(feed, signal),
      board: this.board.element,
      controls: h(
        "div",
        { class: "controls" },
        this.#forPlayers,
        h("div", { class: "advice" }, this.#status, this.board.zoomButton),
        this.#actions,
      ),
      cards: [this.#unseen, liveMoves(feed, signal)],
    });
    this.#draft.update(this.tiles.readRows(state.board), this.tiles.readRack(state.rack));
    this.#draft.order = recallView(state.session) ?? [];
    feed.drive(() => this.#update(), signal);
  }

  #update() {
    const { board, rack, bag } = this.feed.state;
    const [rows, own] = [this.tiles.readRows(board), this.tiles.readRack(rack)];
    this.#draft.update(rows, own);
    fill(
      this.#unseen,
      unseenTiles(this.tiles, [...rows.flat().filter((tile) => tile !== null), ...own], bag),
    );
    this.#render();
  }

  #render() {
    const { state, events, sending, mayMove: myTurn } = this.feed;
    const { rows, placed, cursor, order } = this.#draft;
    const lastPlay = events.findLast((event) => event.event === "played");
    this.board.show(rows, {
      latest: lastPlay && this.tiles.readPlay(lastPlay),
      trial: placed,
      cursor,
    });
    showRack(this.#rack, this.#draft);
    if (String(order) !== this.#savedOrder) rememberView(state.session, order);
    this.#savedOrder = String(order);
    this.#forPlayers.classList.toggle("locked", sending);

    const { hint, exchange, pass, challenge, play } = this.#buttons;
    const mayMove = myTurn && !state.challengeable?.went_out;
    this.#forPlayers.hidden = this.#actions.hidden = !isPlaying(state);
    hint.hidden = !state.options.hints;
    hint.disabled = sending;
    challenge.hidden = state.options.challenge === "void";
    challenge.disabled = !myTurn || !state.challengeable;
    exchange.disabled = !mayMove || state.bag < (state.options.exchange_minimum ?? 1);
    pass.disabled = !myTurn;
    pass.textContent = myTurn && !mayMove ? "Accept" : "Pass";
    play.disabled = !mayMove || placed.length === 0;
    this.#advise();
  }

  async #advise() {
    const { state, mayMove, sending } = this.feed;
    const play = this.#draft.write(this.tiles);
    const subject = JSON.stringify([
      state.seq,
      play,
      sending,
      state.players.map(({ name }) => name),
    ]);
    if (subject === this.#subject) return;
    this.#subject = subject;
    if (!mayMove) return this.#say("", standingBy(this.feed));
    if (state.challengeable?.went_out)
      return this.#say(
        "prompt",
        `Your opponent went out with ${wordList(state.challengeable.words)}. Challenge it, or accept it and end the game.`,
      );
    if (this.#draft.tried.length === 0) return this.#say("prompt", `Your turn. ${HOW_TO_MOVE}`);
    if (typeof play === "string") return this.#say("", play);
    if (!state.options.hints) return this.#say("prompt", "Press Play when your word is ready.");
    try {
      const { words = [], score = 0 } = await server.ask("play", {
        session: state.session,
        ...play,
        dry_run: true,
      });
      if (subject === this.#subject)
        this.#say("good", [`${wordList(words)} for `, h("b", {}, counted(score, "point"))]);
    } catch (error) {
      if (subject === this.#subject) this.#say("", inWords(error));
    }
  }

  /**
   * @param {"" | "prompt" | "good" | "bad"} tone
   * @param {import("../../ui/dom.js").Child} message
   */
  #say(tone, message) {
    this.#status.dataset.tone = tone;
    fill(this.#status, message);
  }

  async #play() {
    if (!this.feed.mayMove) return;
    const play = this.#draft.write(this.tiles);
    if (typeof play === "string") return this.#say("bad", play);
    try {
      await this.feed.move("play", play);
      this.#draft.clear();
      this.#render();
    } catch (error) {
      this.#say("bad", inWords(error));
    }
  }

  #pass() {
    if (this.feed.state.challengeable?.went_out) return this.feed.move("pass", {});
    return pass(this.feed, "You keep your tiles and score nothing this turn.");
  }

  #exchange() {
    const rack = this.#draft.pieces.map(({ tile }) => tile);
    chooseExchange(this.feed, rack, (chosen) =>
      this.feed.move("exchange", { tiles: chosen.map((tile) => this.tiles.spell(tile)).join("") }),
    );
  }

  #hint() {
    return chooseHint(this.feed, (play) => {
      this.#draft.load(this.tiles.readPlay(play));
      this.#render();
      this.board.grid.focus({ preventScroll: true });
    });
  }
}

/** @type {(feed: import("./tiles.js").Feed, signal: AbortSignal) => HTMLElement} */
export const scrabbleTable = (feed, signal) => new ScrabbleTable(feed, signal).element;
