// The page's addresses, which are all after the `#`, so that a private game's code reaches no log.

/** @typedef {(signal: AbortSignal, ...parts: string[]) => Promise<HTMLElement>} View It lasts until the signal aborts. */

/** @param {{session: string, code?: string}} game */
export const gameLink = ({ session, code }) => `#/game/${session}${code ? `/${code}` : ""}`;

/**
 * @param {string} id
 * @param {string} [code] The one that is needed to enter.
 */
export const tournamentLink = (id, code) => `#/tournament/${id}${code ? `/${code}` : ""}`;

/** @param {string} pool `GAME` or `GAME/VARIANT`. */
export const ratingsLink = (pool) =>
  `#/ratings/${pool.split("/").map(encodeURIComponent).join("/")}`;

/** @param {string} name */
export const playerLink = (name) => `#/player/${encodeURIComponent(name)}`;

/** @param {string} link */
export function go(link) {
  location.hash = link;
}

/** @param {string} link */
export const isAt = (link) => `${location.hash.toLowerCase()}/`.startsWith(`${link}/`);

/** @param {string} session */
export const isOnScreen = (session) => isAt(gameLink({ session }));
