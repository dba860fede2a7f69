// What a game's result means for one seat. Every screen says it in these words.

import { ordinal } from "../ui/words.js";

/** @typedef {{score: number, out: boolean}} Finisher */
/** @typedef {{kind: "won" | "drawn" | "lost", place: string, word: string}} Result */

/**
 * Those who withdrew come after all who did not.
 * @param {Finisher[]} finishers
 * @param {number} seat
 * @param {number[]} [winners] If known, as a game may have a tie-break.
 * @returns {Result}
 */
export function resultOf(finishers, seat, winners = []) {
  const merits = finishers.map(({ score, out }, each) =>
    winners.includes(each) ? Infinity : out ? -Infinity : score,
  );
  const ahead = merits.filter((merit) => merit > merits[seat]).length;
  const shared = merits.filter((merit) => merit === merits[seat]).length > 1;
  const kind = ahead > 0 || finishers[seat].out ? "lost" : shared ? "drawn" : "won";
  const place = ordinal(ahead + 1) + (shared ? "=" : "");
  const byPlace = kind === "lost" && finishers.length > 2;
  const word = { won: "Won", drawn: "Draw", lost: "Lost" }[kind];
  return { kind, place, word: byPlace ? `${place} of ${finishers.length}` : word };
}

/**
 * Nothing for an onlooker, or if the game had no result.
 * @param {Protocol.State} state
 * @param {number | null} seat
 */
export const resultIn = ({ players, winners = [] }, seat) =>
  seat === null || winners.length === 0 ? undefined : resultOf(players, seat, winners);

/**
 * Whether an ended game's draws are still secret, because a paired tournament deals them again.
 * @param {Protocol.State} state
 */
export const isSealed = ({ status, tournament, seed }) =>
  status === "ended" && tournament !== undefined && seed === undefined;

/** @param {Protocol.State} state */
export const isPlaying = ({ seat, players, status }) =>
  status === "playing" && seat !== null && !players[seat].out;
