// What the tables of both games have in common.

import { server } from "../client/connection.js";
import { tournamentLink } from "../routes.js";
import { askFor } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { label, nameOf } from "../ui/words.js";

/** @typedef {import("../ui/dom.js").Child} Child */

/**
 * The board and its controls, beside the players and the cards; on a phone, between them.
 * @param {State} state
 * @param {{players: Child, board: Child, controls: Child, cards: Child}} parts
 */
export function tableLayout(state, { players, board, controls, cards }) {
  return h(
    "div",
    { class: `table ${state.game}` },
    h("h1", { class: "unseen" }, label(state.game)),
    h("div", { class: "head" }, players),
    h("div", { class: "stage" }, board, controls),
    h("div", { class: "side" }, cards, termsOf(state)),
  );
}

/** @param {State} state */
export function termsOf({ session, options, rated, seeded, tournament }) {
  const terms = [
    `Game ${session}`,
    rated && "rated",
    seeded && "chosen seed",
    options.private && "private",
    options.lexicon && options.lexicon !== "default" && `${options.lexicon} word list`,
    options.challenge &&
      options.challenge !== "void" &&
      `${options.challenge.replace("_", "-")} challenge`,
    options.hints === false && "no hints",
    options.total_seconds && `${+(options.total_seconds / 60).toFixed(1)} min each`,
    options.move_seconds && `${options.move_seconds} s a move`,
  ];
  return h(
    "p",
    { class: "terms" },
    terms.filter(Boolean).join(" · "),
    tournament && [" · ", h("a", { href: tournamentLink(tournament) }, "tournament")],
  );
}

/** @param {State} state */
export function whoIsAwaited({ players, to_move }) {
  return to_move === null ? [] : [nameOf(players[to_move].name), " is to move."];
}

/** @param {State} state */
export const isPlaying = ({ seat, players, status }) =>
  status === "playing" && seat !== null && !players[seat].out;

/** @param {State} state */
export function resignButton({ session }) {
  const resign = () => server.change("resign", { session });
  return button("Resign", () =>
    askFor(
      "Resign?",
      h("p", {}, "You give up this game, and cannot come back to it."),
      "Resign",
      resign,
    ),
  );
}
