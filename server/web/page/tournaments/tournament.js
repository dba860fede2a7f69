// One tournament as it happens.

import { server } from "../client/connection.js";
import { leadToNextRound } from "../turns/next_round.js";
import { button, fill, h } from "../ui/dom.js";
import { gameLink, go, tournamentLink } from "../ui/routes.js";
import { clockTerms, counted, namesOf, setTitle, timeOfDay } from "../ui/words.js";
import { announcementText, latestAnnouncement, noteAsSeen } from "./announcements.js";
import { bracketOf } from "./bracket.js";
import { crossTable } from "./cross_table.js";
import { deskCard } from "./desk.js";
import { entryButton, entryNote } from "./entry.js";
import { LiveTournament } from "./live.js";
import { logCard } from "./log.js";
import { Projector } from "./projector.js";
import { roundCard } from "./round.js";
import { aboutOf, progressOf, titleOf } from "./terms.js";

const MOST_LIVE_GAMES = 12;
/** A room finds its tables by the projector, which has no list of pairings. */
const MOST_PROJECTED_PAIRINGS = 64;

/**
 * The games under way, or else those of the round that is held.
 * @param {LiveTournament} live
 * @param {boolean} isProjected
 */
function gamesInHand({ standings: { awaiting, next_round, you }, pairings }, isProjected) {
  const isHeld = awaiting === "start";
  const isOwn = (/** @type {Protocol.Pairing} */ game) => Number(game.entrants.includes(you ?? -1));
  const games = pairings
    .filter(({ round, names, status }) =>
      isHeld ? round === next_round && names.length > 1 : ["playing", "paused"].includes(status),
    )
    .sort((one, other) => isOwn(other) - isOwn(one));
  const chip = (/** @type {Protocol.Pairing} */ { session, names }) =>
    h(
      session ? "a" : "span",
      { class: "button", href: session && gameLink({ session }) },
      namesOf(names, " v "),
    );
  const most = isHeld && isProjected ? MOST_PROJECTED_PAIRINGS : MOST_LIVE_GAMES;
  const unlisted = games.length - most;
  return (
    games.length > 0 && [
      h("span", { class: "faint" }, isHeld ? "Next" : "Playing now"),
      games.slice(0, most).map(chip),
      unlisted > 0 && `and ${unlisted} more`,
    ]
  );
}

/** @param {Protocol.ReplyStandings} standings */
function headingOf(standings) {
  const { options, games = 1, king_of_the_hill: hill } = standings;
  const terms = [
    aboutOf(standings),
    games > 1 && `matches of ${games} games`,
    hill && `king of the hill in the last ${hill > 1 ? counted(hill, "round") : "round"}`,
    clockTerms(options),
  ].filter(Boolean);
  return [
    h("h1", {}, h("bdi", {}, titleOf(standings))),
    h("p", {}, h("b", { role: "status" }, progressOf(standings)), ` · ${terms.join(" · ")}`),
  ];
}

/** @param {LiveTournament} live */
function messages(live) {
  const [act, note] = [latestAnnouncement(live.log), entryNote(live)];
  return [
    act &&
      h(
        "p",
        {},
        h("span", { class: "wrapping" }, announcementText(act)),
        h("time", { class: "at" }, timeOfDay(act.at_ms)),
      ),
    note && h("p", {}, note),
  ];
}

/**
 * Takes an entrant on from an ended tournament to one that begins with them in it, such as the
 * knockout that a director has put them in.
 * @param {LiveTournament} live
 * @param {AbortSignal} signal
 */
function leadToSequel(live, signal) {
  const lead = (/** @type {{tournament: string, round: number}} */ { tournament, round }) => {
    const { status, you } = live.standings;
    if (status === "ended" && you !== undefined && round === 1) go(tournamentLink(tournament));
  };
  server.on("held", lead, signal);
  server.on("round", lead, signal);
}

/** @type {import("../ui/routes.js").View} */
export async function tournamentView(signal, id = "", code) {
  const live = await LiveTournament.follow(id, signal);
  const heading = h("div");
  const actions = h("div", { class: "ways" });
  const ribbon = h("div", { class: "ribbon", "aria-live": "polite" });
  const [desk, round, log] = [deskCard(live), roundCard(live), logCard(live)];
  const above = h("div", { class: "abreast" }, desk.element);
  const below = h("div", { class: "abreast" }, log.element);
  const bracket = h("section", {
    class: "card scrolls bracket",
    tabindex: 0,
    "aria-label": "Bracket",
  });
  const table = h("section", { class: "card scrolls", tabindex: 0, "aria-label": "Standings" });
  const inHand = h("div", { class: "live-games" });
  const header = h("header", {}, heading, actions);
  const page = h(
    "div",
    { class: "tournament" },
    header,
    ribbon,
    above,
    bracket,
    table,
    inHand,
    below,
  );
  const projector = new Projector(page, render, signal);

  function render() {
    if (signal.aborted) return;
    const { standings, pairings } = live;
    setTitle(titleOf(standings));
    fill(heading, headingOf(standings));
    fill(
      actions,
      entryButton(live, code),
      document.fullscreenEnabled &&
        button("Projector", () => projector.start(), { class: "projector" }),
    );
    fill(ribbon, messages(live));
    noteAsSeen(live.id, latestAnnouncement(live.log)?.number ?? 0);
    above.hidden = !standings.director;
    if (standings.director) desk.render();
    // A director works on the pairings, and everyone else comes for the standings.
    if (standings.director && round.element.parentNode !== above) above.append(round.element);
    if (!standings.director && round.element.parentNode !== below) below.prepend(round.element);
    round.render();
    log.render();
    bracket.hidden = !standings.bracket?.length;
    fill(bracket, !bracket.hidden && bracketOf(standings));
    fill(
      table,
      standings.entrants > 0
        ? crossTable(standings, pairings, projector.partsFor(standings.entrants))
        : h("p", { class: "faint" }, "Nobody has entered yet."),
    );
    fill(inHand, standings.status === "playing" && gamesInHand(live, projector.isOn));
    projector.fit();
  }

  live.addEventListener("change", render, { signal });
  render();
  leadToNextRound(live.id, signal);
  leadToSequel(live, signal);
  return page;
}
