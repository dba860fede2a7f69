// The player's games under way, whatever is on the screen. The server repeats each pending turn
// whenever a connection signs in, so none is missed for a break.

import { server, tolerate } from "../client/connection.js";
import { briefly } from "../games/games.js";
import { isOnScreen } from "../ui/routes.js";

/** @type {Map<string, Protocol.State>} Those that have begun or called since signing in. */
const games = new Map();
/** @type {Set<string>} Those that this tab has shown. */
export const visited = new Set();

/** Tells of each "change". */
export const ownGameEvents = new EventTarget();
const changed = () => ownGameEvents.dispatchEvent(new Event("change"));

/** Those that await the player's move, the one with the least time first. */
export function awaitingMove() {
  const timeLeft = (/** @type {Protocol.State} */ { players, seat }) =>
    players[seat ?? 0].left_ms ?? Number.MAX_VALUE;
  return [...games.values()]
    .filter(({ seat, to_move, paused }) => seat === to_move && !paused)
    .sort((one, other) => timeLeft(one) - timeLeft(other));
}

/** @param {string} id A tournament's. */
export const unvisitedGameIn = (id) =>
  [...games.values()].find(
    ({ session, tournament }) => tournament === id && !visited.has(session) && !isOnScreen(session),
  );

/** @param {Protocol.State} state */
function note(state) {
  const known = games.get(state.session);
  if (state.seat === null || state.to_move === null || state.seq <= (known?.seq ?? 0)) return;
  games.set(state.session, state);
  changed();
}

/** @param {Protocol.Event} event */
function follow(event) {
  const known = "seq" in event && games.get(event.session);
  if (!known || event.seq <= known.seq) return;
  if (event.event === "ended") games.delete(event.session);
  else if ("turn" in event || event.event === "paused")
    games.set(event.session, { ...known, to_move: null });
  changed();
}

export function forgetOwnGames() {
  games.clear();
  changed();
}

export function followOwnGames() {
  server.on("ready", forgetOwnGames);
  server.on("turn", ({ state }) => note(state));
  server.on("any", follow);
  server.on("started", async ({ session }) => {
    const reply = await lookAt(session);
    if (reply) note(reply);
  });
}

/** @param {string} session */
export async function lookAt(session) {
  const reply = await server
    .ask("state", { session, ...briefly() })
    .catch(tolerate("no_session", "forbidden", "unavailable"));
  return reply?.state;
}
