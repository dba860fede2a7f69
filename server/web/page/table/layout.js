// What the tables of all games have in common.

import { server } from "../client/connection.js";
import { askFor, openDialog, shareable } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { gameLink, tournamentLink } from "../ui/routes.js";
import { clockTerms, gameTitle, nameOf } from "../ui/words.js";
import { callOffButton, ribbon } from "./interruptions.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
const isLive = ({ hasTurns, state }) => hasTurns && state.status === "playing";

/**
 * The board and its controls, beside the players and the cards; on a phone, between them.
 * @param {Feed} feed
 * @param {{players: Child, board: Child, controls: Child, cards: Child}} parts
 */
export function tableLayout(feed, { players, board, controls, cards }) {
  return h(
    "div",
    { class: `table ${feed.game.folder ?? feed.game.name}` },
    h("h1", { class: "unseen" }, gameTitle(feed.game.name)),
    h(
      "div",
      { class: "screenful" },
      h("div", { class: "head" }, players, isLive(feed) && ribbon(feed)),
      h("div", { class: "stage" }, h("div", { class: "frame" }, board), controls),
    ),
    h("div", { class: "side" }, cards, termsOf(feed)),
  );
}

/** @param {Protocol.State} state */
export const invitation = (state) => shareable("Invitation link", gameLink(state));

/** @param {Feed} feed */
export function termsOf(feed) {
  const { game, state } = feed;
  const { session, code, options, rated, seeded, tournament } = state;
  const share = () => openDialog("The link to this game", invitation(state));
  const terms = [
    `Game ${session}`,
    rated && "rated",
    seeded && "chosen seed",
    options.private && "private",
    ...(game.terms?.(options) ?? []),
    clockTerms(options),
  ];
  return h(
    "p",
    { class: "terms" },
    terms.filter(Boolean).join(" · "),
    tournament && [" · ", h("a", { href: tournamentLink(tournament) }, "tournament")],
    code &&
      state.status !== "waiting" && [" · ", button("Share its link", share, { class: "link" })],
    isLive(feed) && callOffButton(feed),
  );
}

/**
 * The status line of someone who may not move.
 * @param {Feed} feed
 */
export function standingBy({ state: { players, seat, to_move, paused }, sending }) {
  if (sending) return ["Sending your move…"];
  if (paused) return ["The game is paused."];
  if (to_move === null) return [];
  const isOut = seat !== null && players[seat].out;
  return [isOut && "You are out of this game. ", nameOf(players[to_move].name), " is to move."];
}

/** @param {Feed} feed */
export function resignButton({ state: { session }, stake: until }) {
  const about = h("p", {}, "You give up this game, and cannot come back to it.");
  const resign = () => server.change("resign", { session });
  return button("Resign", () => askFor("Resign?", about, "Resign", resign, { until }));
}

/**
 * Passes, after a warning if that ends the game.
 * @param {Feed} feed
 * @param {string} [usually] What to ask about any other pass.
 */
export function pass(feed, usually) {
  const send = () => feed.move("pass", {});
  const ends = feed.game.passEnds?.(feed);
  if (!ends && !usually) return send();
  const about = h("p", {}, ends ? "This pass ends the game." : usually);
  return askFor(ends ? "End the game?" : "Pass?", about, "Pass", send, { until: feed.turn });
}

/** @param {Pick<Feed, "game"> & {state: Pick<Protocol.State, "options">}} feed */
export function rulesButton({ game, state }) {
  const show = () => openDialog(`How to play ${gameTitle(game.name)}`, game.rules?.(state.options));
  return game.rules && button("Rules", show);
}
