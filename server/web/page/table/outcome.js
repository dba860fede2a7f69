// How a game ended, and what can be done with it now.

import { usualBot } from "../client/catalogue.js";
import { server } from "../client/connection.js";
import { startGame } from "../lobby/new_game.js";
import { tournamentLink } from "../routes.js";
import { button, h } from "../ui/dom.js";
import { label, nameOf, namesOf, signed } from "../ui/words.js";

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  went_out: "The last tile has been played.",
  scoreless: "Too many turns went by with no play.",
  all_passed: "Everyone passed.",
  resigned: "By resignation.",
  timeout: "A clock ran out.",
  abandoned: "It was abandoned.",
  idle: "Nobody moved for too long.",
  expired: "It never found its players.",
  removed: "An operator removed a player.",
  cancelled: "It was cancelled.",
};

/** @param {State} state */
function headline({ winners = [], players, seat }) {
  if (winners.length === 0) return "No result";
  const names = namesOf(
    winners.slice(0, 4).map((winner) => players[winner].name),
    " and ",
  );
  if (winners.length > 1) return [...names, " tie"];
  return winners[0] === seat ? "You win" : [...names, " wins"];
}

/**
 * @param {State} state
 * @param {"json" | "gcg"} format
 */
async function download({ session, code }, format) {
  const { record, text } = await server.ask("export", { session, code, format });
  const href = URL.createObjectURL(new Blob([format === "json" ? JSON.stringify(record) : text]));
  h("a", { href, download: `${session}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Starts again before a turn, in the mover's place and against bots.
 * @param {State} state
 * @param {GameEvent} move
 */
export function retry({ session, code, game, players }, { turn, seat }) {
  const seats = players.map((_, offset) => {
    const { name, bot } = players[(seat + offset) % players.length];
    if (offset === 0) return "me";
    // A tournament numbers a bot that is entered twice.
    return bot && name ? name.replace(/#\d+$/, "") : `bot:${usualBot(game)}`;
  });
  return startGame({
    from: session,
    code,
    turn,
    seats,
    options: game === "scrabble" ? { hints: true } : {},
  });
}

/** @param {State} state */
function againButton({ game, players, seat: mine, options }) {
  const seats = players.map(({ name, bot }, seat) => (seat === mine ? "me" : bot ? name : "open"));
  return button("Play again", () => startGame({ game, seats, options }), { class: "primary" });
}

/**
 * Why the final scores are not the sums of the moves.
 * @param {State} state
 */
function rackPoints({ players, adjustments = [] }) {
  const changes = adjustments.flatMap((points, seat) =>
    points === 0 ? [] : [[nameOf(players[seat].name), ` ${signed(points)}`]],
  );
  return changes.flatMap((change, index) => [
    index === 0 ? " For unplayed tiles: " : ", ",
    ...change,
    index === changes.length - 1 && ".",
  ]);
}

/** @param {State} state */
export function outcomeCard(state) {
  const { reason = "", tournament, game, seat, options, time_penalties = [] } = state;
  const penalised = time_penalties.some((points) => points !== 0);
  return h(
    "section",
    { class: "card outcome" },
    h("h2", { role: "status" }, headline(state)),
    h(
      "p",
      {},
      ENDINGS[reason] ?? `${label(reason)}.`,
      rackPoints(state),
      penalised && " The scores include penalties for overtime.",
    ),
    h(
      "div",
      { class: "ways" },
      tournament
        ? h("a", { class: "button primary", href: tournamentLink(tournament) }, "Standings")
        : seat !== null && options.mode !== "open" && againButton(state),
      game === "scrabble" && button("Save GCG", () => download(state, "gcg")),
      button("Save JSON", () => download(state, "json")),
    ),
  );
}
