// A tournament in words.

import { counted, gameTitle, label } from "../ui/words.js";

/** @param {Protocol.Tournament} tournament */
export const titleOf = ({ name, tournament }) => name || `Tournament ${tournament}`;

/** @param {Protocol.Tournament} tournament */
export const aboutOf = ({ game, format, entrants }) =>
  `${gameTitle(game)} · ${label(format)} · ${counted(entrants, "entrant")}`;

/**
 * @param {{format: string, rounds?: number}} tournament
 * @param {number} round
 */
export function roundName({ format, rounds = 0 }, round) {
  const lastThree = ["Final", "Semi-finals", "Quarter-finals"];
  return (format === "knockout" && lastThree[rounds - round]) || `Round ${round}`;
}

/** @param {Protocol.Tournament & Partial<Protocol.ReplyStandings>} tournament */
export function progressOf(tournament) {
  const { status, format, round, rounds, reason, paused, awaiting } = tournament;
  if (status === "waiting") return "Taking entries";
  if (status === "ended")
    return reason === "cancelled" || reason === "expired" ? label(reason) : "Finished";
  if (awaiting === "finish") return "All played";
  const isHeld = awaiting === "start" || round === 0;
  const name = roundName(tournament, isHeld ? round + 1 : round);
  const which = rounds && format !== "knockout" ? `${name} of ${rounds}` : name;
  return paused ? `${which}, paused` : isHeld ? `${which}, yet to start` : which;
}

/** @param {number} points */
export const pointsText = (points) => String(+points.toFixed(2)).replace(/^0?(\d*)\.5$/, "$1½");

/** @param {Protocol.Pairing} game */
export const isVoid = ({ forfeited }) => forfeited?.every(Boolean) ?? false;
