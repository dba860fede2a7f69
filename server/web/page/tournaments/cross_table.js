// The standings with each entrant's results: by opponent if the field is small, else by round.

import { resultOf } from "../table/result.js";
import { classes, dataTable, h } from "../ui/dom.js";
import { gameLink } from "../ui/routes.js";
import { nameOf, record, signed } from "../ui/words.js";
import { pointsText } from "./terms.js";

const MOST_COLUMNS = 16;

/**
 * With "=" if it is shared.
 * @param {Protocol.ReplyStandings} tournament
 */
function rankTexts({ standings, status }) {
  if (status === "waiting") return standings.map((_, index) => String(index + 1));
  return standings.map(({ rank }, index) =>
    [standings[index - 1]?.rank, standings[index + 1]?.rank].includes(rank)
      ? `${rank}=`
      : `${rank}`,
  );
}

/**
 * @param {Protocol.Pairing} pairing
 * @param {number} entrant Whose side of it.
 * @param {boolean} over Whether the tournament is.
 */
function resultMark(pairing, entrant, over) {
  const { names, entrants, session, scores, points, forfeited, round, status, worth = 1 } = pairing;
  if (status === "waiting") return null;
  if (names.length === 1) {
    const kind = worth === 1 ? "won" : "drawn";
    const title = `Round ${round}: a bye, worth ${pointsText(worth)}`;
    return h("span", { class: `result ${kind}`, title }, "bye");
  }
  const title = `Round ${round}: ${names.map((each, seat) => `${each} ${scores?.[seat] ?? ""}`.trim()).join(", ")}`;
  const mark = (/** @type {string} */ kind, /** @type {string} */ text) =>
    h(
      session ? "a" : "span",
      { class: `result ${kind}`, href: session && gameLink({ session }), title },
      text,
    );
  if (!scores || !points) return session && !over ? mark("live", "●") : null;
  const seat = entrants.indexOf(entrant);
  const finishers = scores.map((score, each) => ({ score, out: forfeited?.[each] ?? false }));
  const { kind, place } = resultOf(finishers, seat);
  return mark(kind, names.length > 2 && !finishers[seat].out ? place : pointsText(points[seat]));
}

/**
 * @param {Protocol.ReplyStandings} tournament
 * @param {Protocol.Pairing[]} pairings
 * @returns {{heading: string, entrant?: number, holds: (pairing: Protocol.Pairing) => boolean}[]}
 */
function columnsFor(tournament, pairings) {
  const { standings, status, format, round: latest } = tournament;
  if (status === "waiting" || pairings.length === 0) return [];
  if (standings.length <= MOST_COLUMNS && format !== "knockout") {
    const ranks = rankTexts(tournament);
    return standings.map(({ entrant }, index) => ({
      heading: ranks[index],
      entrant,
      holds: ({ entrants }) => entrants.includes(entrant),
    }));
  }
  const rounds = Array.from({ length: latest }, (_, index) => index + 1).slice(-MOST_COLUMNS);
  return rounds.map((round) => ({
    heading: `R${round}`,
    holds: (pairing) => pairing.round === round,
  }));
}

/**
 * @param {Protocol.ReplyStandings} tournament
 * @param {Protocol.Pairing[]} pairings
 * @param {number} parts How many tables to share the rows among, side by side.
 */
export function crossTable(tournament, pairings, parts) {
  const { standings, status, you } = tournament;
  const columns = parts === 1 ? columnsFor(tournament, pairings) : [];
  const ranks = rankTexts(tournament);
  /** @type {Map<number, Protocol.Pairing[]>} */
  const games = new Map(standings.map(({ entrant }) => [entrant, []]));
  for (const pairing of pairings)
    for (const each of pairing.entrants) games.get(each)?.push(pairing);

  const rows = standings.map((line, index) => {
    const { name, entrant, rank, withdrawn, absent, online } = line;
    const own = games.get(entrant) ?? [];
    const cells = columns.map((column) => {
      const isSelf = column.entrant === entrant;
      const shown = own.filter(isSelf ? ({ names }) => names.length === 1 : column.holds);
      return h(
        "td",
        // A phone has no columns, and lists them by round.
        { class: classes("cross", isSelf && "self"), style: { order: shown[0]?.round ?? 0 } },
        shown.map((pairing) => resultMark(pairing, entrant, status === "ended")),
      );
    });
    const isYou = entrant === you;
    const away = online === false && status !== "ended";
    const note = withdrawn ? "withdrew" : absent ? "absent" : isYou ? "you" : away && "away";
    return h(
      "tr",
      {
        class: classes(
          rank === 1 && line.points > 0 && "leader",
          withdrawn && "faint",
          isYou && "chosen",
        ),
        "aria-current": isYou && "true",
      },
      h("td", { class: "rank" }, ranks[index]),
      h("th", { scope: "row" }, nameOf(name), note && [" ", h("span", { class: "tag" }, note)]),
      h("td", { class: "strong" }, pointsText(line.points)),
      h("td", {}, record(line)),
      h("td", {}, signed(Math.round(line.spread))),
      cells,
    );
  });
  const headings = [
    "#",
    "Entrant",
    "Points",
    "W–D–L",
    "Spread",
    ...columns.map((it) => it.heading),
  ];
  const length = Math.ceil(rows.length / parts);
  return Array.from({ length: parts }, (_, part) =>
    dataTable(headings, rows.slice(part * length, (part + 1) * length), "ranking standings"),
  );
}
