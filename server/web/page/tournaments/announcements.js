// Puts a director's announcement before the entrants, whatever is on their screen.

import { server, tolerate } from "../client/connection.js";
import { recall, remember } from "../client/saved.js";
import { alertTo } from "../turns/alerts.js";
import { h } from "../ui/dom.js";
import { post } from "../ui/notices.js";
import { isAt, tournamentLink } from "../ui/routes.js";
import { nameOf } from "../ui/words.js";
import { actsAfter } from "./live.js";

/** How many of a player's tournaments are kept track of. */
const MOST_TOURNAMENTS = 10;

/** @returns {Map<string, number>} By tournament, the last announcement that the player has seen. */
const seen = () => new Map(JSON.parse(recall("announcements") ?? "[]"));

/** @type {Map<string, {number: number, over: AbortController}>} The last that this tab has posted. */
const posted = new Map();

/**
 * @param {string} tournament
 * @param {number} number
 */
export function noteAsSeen(tournament, number) {
  if ((posted.get(tournament)?.number ?? 0) <= number) posted.get(tournament)?.over.abort();
  if ((seen().get(tournament) ?? 0) >= number) return;
  const others = [...seen()].filter(([each]) => each !== tournament);
  const kept = [...others, [tournament, number]].slice(-MOST_TOURNAMENTS);
  remember("announcements", JSON.stringify(kept));
}

/** @param {Protocol.Act[]} acts */
export const latestAnnouncement = (acts) => acts.findLast(({ act }) => act === "announce");

/** @param {Protocol.Act} act */
export const announcementText = ({ by, text }) => [
  h("b", {}, nameOf(by), ": "),
  h("bdi", {}, text),
];

/** @param {string} tournament */
const lastKnown = (tournament) =>
  Math.max(seen().get(tournament) ?? 0, posted.get(tournament)?.number ?? 0);

/**
 * @param {string} tournament
 * @param {Protocol.Act[]} acts
 */
function tell(tournament, acts) {
  const act = latestAnnouncement(acts);
  if (!act || act.number <= lastKnown(tournament)) return;
  const link = tournamentLink(tournament);
  const over = new AbortController();
  posted.get(tournament)?.over.abort();
  posted.set(tournament, { number: act.number, over });
  if (!isAt(link) || !document.hasFocus()) alertTo("An announcement", act.text ?? "", link);
  // The tournament's own page has it at the top.
  if (isAt(link)) return;
  const dismissed = () => noteAsSeen(tournament, act.number);
  post(announcementText(act), { until: over.signal, dismissed });
}

async function catchUp() {
  const { tournaments } = await server.ask("hello");
  for (const id of tournaments.slice(-MOST_TOURNAMENTS))
    tell(id, await actsAfter(id, lastKnown(id)));
}

export function followAnnouncements() {
  server.on("directed", (act) => tell(act.tournament, [act]));
  server.on("ready", () => catchUp().catch(tolerate("no_tournament", "unavailable")));
}
