import { identityEvents, me } from "../account/identity.js";
import { server, tolerate } from "../client/connection.js";
import { every, paced } from "../client/pacing.js";
import { isSealed } from "./result.js";

/** @import { Command, Fields } from "../client/connection.js" */
/** @import { Game } from "./game.js" */
/** @typedef {Extract<Protocol.Event, {seq: number}>} SessionEvent */

const RECENT_EVENTS = 100;
/** No event tells of a clock that is given time back, of a new name, or of a deal's end. */
const REREAD_MS = 4000;

/**
 * An ended game keeps the names that it was played under, but a player knows their own seat by
 * the name that they have now.
 * @template {Protocol.State} State
 * @param {State} state
 */
export function underMyName(state) {
  if (state.seat !== null && me.name) state.players[state.seat].name = me.name;
  return state;
}

/** @param {Protocol.State} state */
export function stopWatching({ session, seat, status }) {
  if (seat === null && status !== "ended")
    server.ask("leave", { session }).catch(tolerate("not_seated", "no_session", "forbidden"));
}

/** One session's state and events, kept up to date. Tells of each "change". */
export class Feed extends EventTarget {
  /** @type {SessionEvent[]} Those that led to the state; without turns, only the latest. */
  events = [];
  /** @type {Protocol.Record | undefined} If it is replayed from this alone, with no session. */
  record;
  /** @type {import("./logs.js").SeatReport[]} What came with that record. */
  seats = [];
  /** Whether a move is on its way, and so can no longer be changed. */
  sending = false;
  /** When the state's clocks were read. */
  #stateAt = performance.now();
  /** @type {number | undefined} When the link went, if the state has not been read since. */
  #cutOffAt;
  #turn = new AbortController();
  #stake = new AbortController();

  /**
   * @param {Game} game
   * @param {Protocol.State} state From the reply to `watch`.
   */
  constructor(game, state) {
    super();
    this.game = game;
    this.state = underMyName(state);
    this.address = { session: state.session, code: state.code };
    this.hasTurns = game.hasTurns(state);
  }

  get myTurn() {
    const { seat, to_move, paused } = this.state;
    return seat !== null && seat === to_move && !paused;
  }

  get mayMove() {
    return this.myTurn && !this.sending;
  }

  /** Aborts once this turn is answered or gone. */
  get turn() {
    return this.#turn.signal;
  }

  /** Aborts once the player is out of the game, or it is over. */
  get stake() {
    return this.#stake.signal;
  }

  /** Whether the clocks may be anywhere by now: a server that is out of reach may be up or down. */
  get isStale() {
    return this.#cutOffAt !== undefined;
  }

  /** How long the mover's clock is known to have run since the state was read. */
  get elapsed() {
    if (this.state.paused) return 0;
    const since = (this.#cutOffAt ?? performance.now()) - this.#stateAt;
    return Math.max(since - (this.state.grace_ms ?? 0), 0);
  }

  /**
   * @param {() => void} render Called now, and at each change.
   * @param {AbortSignal} [signal] If it is to stop before the feed does.
   */
  drive(render, signal) {
    this.addEventListener("change", render, { signal });
    render();
  }

  /**
   * Makes a move, and returns once the state shows it.
   * @template {Command} Name
   * @param {Name} command
   * @param {Fields<Name>} fields
   */
  async move(command, fields) {
    const { session, turn } = this.state;
    if (this.sending && this.hasTurns) return;
    this.sending = true;
    this.#changed(this.hasTurns);
    try {
      await server.change(command, { session, turn: this.hasTurns ? turn : undefined, ...fields });
      await this.refresh();
    } finally {
      this.sending = false;
      this.#changed(false);
    }
  }

  async join() {
    await server.change("join", this.address);
    await this.refresh();
  }

  /** Gives up a place on an open grid, and stays to watch. */
  async leave() {
    await server.change("leave", { session: this.state.session });
    await server.ask("watch", this.address);
    await this.refresh();
  }

  async refresh() {
    // Without turns a board is too busy to fetch after each move, so its game follows the events.
    const { state } = await server.ask("state", {
      ...this.address,
      ...(!this.hasTurns && this.game.brief),
    });
    const readAt = performance.now();
    await this.#catchUp(state);
    if (state.seq < this.state.seq) return;
    const turnIsOver = /** @type {const} */ (["turn", "status", "paused"]).some(
      (part) => state[part] !== this.state[part],
    );
    this.state = underMyName(state);
    this.#stateAt = readAt;
    if (!server.cutOff) this.#cutOffAt = undefined;
    this.#changed(turnIsOver);
  }

  /** @param {boolean} turnIsOver */
  #changed(turnIsOver) {
    if (turnIsOver) {
      this.#turn.abort();
      this.#turn = new AbortController();
    }
    const { status, seat, players } = this.state;
    if (status === "ended" || (seat !== null && players[seat].out)) this.#stake.abort();
    this.dispatchEvent(new Event("change"));
  }

  get #lastSeq() {
    return this.events.at(-1)?.seq ?? 0;
  }

  /** @param {Protocol.State} state */
  async #catchUp(state) {
    while (this.#lastSeq < state.seq) {
      const since = Math.max(this.#lastSeq, this.hasTurns ? 0 : state.seq - RECENT_EVENTS);
      const page = await server
        .ask("history", { ...this.address, since })
        .catch(tolerate("history_gone"));
      if (!page) return;
      const events = page.events.filter((event) => "seq" in event);
      this.events.push(...events.filter(({ seq }) => seq > this.#lastSeq && seq <= state.seq));
    }
    if (!this.hasTurns) this.events = this.events.slice(-RECENT_EVENTS);
  }

  /** @param {AbortSignal} signal */
  async follow(signal) {
    await this.#catchUp(this.state);
    const refresh = paced(() => this.refresh().catch(tolerate("unavailable")), signal);
    server.on(
      "any",
      (event) => "seq" in event && event.session === this.state.session && refresh(),
      signal,
    );
    server.on("ready", () => server.ask("watch", this.address).then(refresh), signal);
    const noteLink = () => (server.cutOff ? (this.#cutOffAt ??= performance.now()) : refresh());
    server.on("link", noteLink, signal);
    identityEvents.addEventListener("change", refresh, { signal });
    const mayChange = () => this.state.status !== "ended" || isSealed(this.state);
    every(REREAD_MS, () => mayChange() && refresh(), signal);
    // Events may have come while it was opening.
    refresh();
    signal.addEventListener("abort", () => stopWatching(this.state));
  }
}
