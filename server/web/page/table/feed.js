import { server, tolerate } from "../client/connection.js";
import { paced } from "../client/pacing.js";

const RECENT_EVENTS = 100;

/** @param {State} state */
export const isOpenGrid = (state) => state.options.mode === "open";

/** One session's state and events, kept up to date. Tells of each "change". */
export class Feed extends EventTarget {
  /** @type {GameEvent[]} Those that led to the state; of an open grid, only the latest. */
  events = [];
  /** When the state's clocks were read. */
  stateAt = performance.now();

  /**
   * @param {{session: string, code?: string}} address
   * @param {AbortSignal} signal
   */
  static async open(address, signal) {
    const feed = new Feed((await server.ask("watch", address)).state);
    await feed.#catchUp(feed.state);
    feed.#follow(signal);
    return feed;
  }

  /** @param {State} state */
  constructor(state) {
    super();
    this.state = state;
    this.address = { session: state.session, code: state.code };
  }

  get myTurn() {
    return this.state.seat !== null && this.state.seat === this.state.to_move;
  }

  /**
   * @param {() => void} render Called now, and at each change.
   * @param {AbortSignal} signal
   */
  drive(render, signal) {
    this.addEventListener("change", render, { signal });
    render();
  }

  /**
   * Makes a move, and returns once the state shows it.
   * @param {string} command
   * @param {Fields} [fields]
   */
  async move(command, fields) {
    const { session, turn } = this.state;
    await server.change(command, {
      session,
      turn: isOpenGrid(this.state) ? null : turn,
      ...fields,
    });
    await this.refresh();
  }

  async join() {
    this.state = (await server.change("join", this.address)).state;
    await this.refresh();
  }

  async refresh() {
    // An open grid's monsters are followed apart from this, so it asks for next to none.
    const { state } = await server.ask("state", {
      ...this.address,
      ...(isOpenGrid(this.state) && { y: 0, x: 0 }),
    });
    const readAt = performance.now();
    await this.#catchUp(state);
    if (state.seq < this.state.seq) return;
    this.state = state;
    this.stateAt = readAt;
    this.dispatchEvent(new Event("change"));
  }

  get #lastSeq() {
    return this.events.at(-1)?.seq ?? 0;
  }

  /** @param {State} state */
  async #catchUp(state) {
    while (this.#lastSeq < state.seq) {
      const since = Math.max(this.#lastSeq, isOpenGrid(state) ? state.seq - RECENT_EVENTS : 0);
      const page = await server
        .ask("history", { ...this.address, since })
        .catch(tolerate("history_gone"));
      if (!page) return;
      this.events.push(...page.events.filter(({ seq }) => seq > this.#lastSeq && seq <= state.seq));
    }
    if (isOpenGrid(state)) this.events = this.events.slice(-RECENT_EVENTS);
  }

  /** @param {AbortSignal} signal */
  #follow(signal) {
    const refresh = paced(() => this.refresh(), signal);
    server.on(
      "any",
      (event) => event.session === this.state.session && event.seq && refresh(),
      signal,
    );
    server.on("ready", () => server.ask("watch", this.address).then(refresh), signal);
    // Events may have come while it was opening.
    refresh();
    signal.addEventListener("abort", () => {
      const { session, seat, status } = this.state;
      if (seat === null && status !== "ended")
        server.ask("leave", { session }).catch(tolerate("not_seated", "no_session", "forbidden"));
    });
  }
}
