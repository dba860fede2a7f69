// All that is known of one tournament, kept up to date.

import { identityEvents } from "../account/identity.js";
import { server, tolerate } from "../client/connection.js";
import { every, paced } from "../client/pacing.js";

/** @import { Command, Fields } from "../client/connection.js" */

const LEAST_GAP_MS = 500;
/** No event says who is connected. */
const REFRESH_MS = 5000;
const ACTS_IN_A_PAGE = 200;

/**
 * @param {string} tournament
 * @param {number} after The number of the last act that is known.
 */
export async function actsAfter(tournament, after) {
  /** @type {Protocol.Act[]} */
  const acts = [];
  for (let more = true; more;) {
    const page = await server.ask("log", {
      tournament,
      after: acts.at(-1)?.number ?? after,
      limit: ACTS_IN_A_PAGE,
    });
    acts.push(...page.log);
    more = page.next !== undefined;
  }
  return acts;
}

/**
 * Fetches the pairings from the first that had yet to end.
 * @param {string} tournament
 * @param {Protocol.Pairing[]} known
 */
async function updatedPairings(tournament, known) {
  const unsettled = known.findIndex(({ status }) => status !== "ended");
  const pairings = unsettled < 0 ? [...known] : known.slice(0, unsettled);
  for (let more = true; more;) {
    const page = await server.ask("pairings", { tournament, offset: pairings.length });
    pairings.push(...page.pairings);
    more = page.next !== undefined;
  }
  return pairings;
}

/** Tells of each "change". A button outlasts the reply that it was made from, so it reads this. */
export class LiveTournament extends EventTarget {
  /** @type {Protocol.Pairing[]} */
  pairings = [];
  /** @type {Protocol.Act[]} */
  log = [];
  #phase = new AbortController();

  /** @param {Protocol.ReplyStandings} standings */
  constructor(standings) {
    super();
    this.standings = standings;
    this.id = standings.tournament;
  }

  /**
   * @param {string} tournament
   * @param {AbortSignal} signal
   */
  static async follow(tournament, signal) {
    const read = () => server.ask("standings", { tournament, follow: true });
    const live = new LiveTournament(await read());
    await live.#take(live.standings);
    const load = async () => live.#take(await read());
    const refresh = paced(() => load().catch(tolerate("unavailable")), signal, LEAST_GAP_MS);
    const isOurs = (/** @type {Protocol.Event} */ event) =>
      "tournament" in event && event.tournament === live.id;
    server.on("any", (event) => isOurs(event) && refresh(), signal);
    server.on("ready", refresh, signal);
    identityEvents.addEventListener("change", refresh, { signal });
    every(REFRESH_MS, refresh, signal);
    // Events may have come while it was opening.
    refresh();
    signal.addEventListener("abort", () =>
      server.ask("standings", { tournament, follow: false }).catch(tolerate("no_tournament")),
    );
    return live;
  }

  /** Aborts when the tournament starts or ends. */
  get phase() {
    return this.#phase.signal;
  }

  /**
   * @template {Command} Name
   * @param {Name} command
   * @param {Omit<Fields<Name>, "tournament">} fields
   */
  act(command, fields) {
    return server.change(command, /** @type {Fields<Name>} */ ({ tournament: this.id, ...fields }));
  }

  /** @param {Protocol.ReplyStandings} standings */
  async #take(standings) {
    const known = this.log.at(-1)?.number ?? 0;
    const acts = standings.acts > this.log.length ? await actsAfter(this.id, known) : [];
    // Any other act may change a game that has ended. A round that waits may be drawn again.
    const isIntact = acts.every(({ act }) => act === "announce");
    const begun = ({ round = 0 }) => round <= this.standings.round;
    const settled = isIntact ? this.pairings.filter(begun) : [];
    this.pairings = await updatedPairings(this.id, settled);
    this.log.push(...acts);
    if (standings.status !== this.standings.status) {
      this.#phase.abort();
      this.#phase = new AbortController();
    }
    this.standings = standings;
    this.dispatchEvent(new Event("change"));
  }
}
