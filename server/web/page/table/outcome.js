// How a game ended, and what can be done with it now.

import { server } from "../client/connection.js";
import { button, h } from "../ui/dom.js";
import { saveFile } from "../ui/download.js";
import { gameLink, go, tournamentLink } from "../ui/routes.js";
import { label, namesOf } from "../ui/words.js";
import { isSealed, resultIn } from "./result.js";

/** @import { Feed } from "./feed.js" */

/** @type {Record<string, string | undefined>} */
const ENDINGS = {
  resigned: "By resignation.",
  timeout: "A clock ran out.",
  abandoned: "It was abandoned.",
  idle: "Nobody moved for too long.",
  expired: "It never found its players.",
  removed: "An operator removed a player.",
  cancelled: "It was cancelled.",
};

/** @param {Protocol.State} state */
export function headline(state) {
  const { winners = [], players, seat } = state;
  if (winners.length === 0) return "No result";
  const names = namesOf(
    winners.slice(0, 4).map((winner) => players[winner].name),
    " and ",
  );
  const own = resultIn(state, seat);
  const place = own?.kind === "lost" && players.length > 2 && `. You are ${own.word}`;
  if (winners.length > 1) return ["A draw: ", ...names, " tie", place];
  return own?.kind === "won" ? "You win" : [...names, " wins", place];
}

/**
 * @param {Protocol.State} state
 * @param {Protocol.RequestExport["format"]} format
 */
async function download({ session, code }, format) {
  const { record, text } = await server.ask("export", { session, code, format });
  saveFile(`${session}.${format}`, text ?? JSON.stringify(record));
}

/**
 * Offers a rematch with the seats swapped, or accepts the one that has been offered.
 * @param {Protocol.State} state
 */
async function playAgain({ session: from, options, rated }) {
  const { seat, state } = await server.change("rematch", { from });
  // An offer on other terms is shown first.
  const isAlike = JSON.stringify(state.options) === JSON.stringify(options);
  if (seat === null && isAlike && (rated || !state.invitation?.rated))
    await server.change("join", { session: state.session, code: state.code });
  go(gameLink(state));
}

/** @param {Feed} feed */
export function reasonText({
  game,
  state: { reason = "unfinished", players, tournament },
  events,
}) {
  if (events.some((event) => event.event === "ended" && event.called_off))
    return "The players agreed to call it off.";
  if (tournament && reason === "cancelled")
    return "It was stopped. The standings show whether it has a result, or is played again.";
  return (
    game.endings[reason] ??
    ENDINGS[reason] ??
    (players.some(({ out }) => out) ? "By forfeit." : `${label(reason)}.`)
  );
}

/** @param {Feed} feed */
export function outcomeCard(feed) {
  const { game, state, hasTurns, record } = feed;
  const { tournament, seat, time_penalties = [] } = state;
  const penalised = time_penalties.some((points) => points !== 0);
  return h(
    "section",
    { class: "card outcome" },
    h("h2", { role: "status" }, headline(state)),
    h(
      "p",
      {},
      reasonText(feed),
      game.epilogue?.(state),
      penalised && " The scores include penalties for overtime.",
      isSealed(state) &&
        " Its draws are dealt again, so the full record opens when that deal ends.",
    ),
    h(
      "div",
      // A record alone has no session to act on.
      { class: "ways", hidden: record !== undefined },
      tournament
        ? h("a", { class: "button primary", href: tournamentLink(tournament) }, "Standings")
        : seat !== null &&
            hasTurns &&
            button("Play again", () => playAgain(state), {
              class: "primary",
              title: "A rematch, with the seats swapped",
            }),
      [...(isSealed(state) ? [] : (game.formats ?? [])), /** @type {const} */ ("json")].map(
        (format) => button(`Save ${format.toUpperCase()}`, () => download(state, format)),
      ),
    ),
  );
}
