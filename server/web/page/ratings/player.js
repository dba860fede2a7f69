// One player's ratings, and the games that made them.

import { server } from "../client/connection.js";
import { resultIn } from "../table/result.js";
import { lookAt } from "../turns/own_games.js";
import { lineChart } from "../ui/chart.js";
import { button, dataTable, fill, h } from "../ui/dom.js";
import { gameLink } from "../ui/routes.js";
import { nameOf, namesOf, record, seatColour, setTitle, signed } from "../ui/words.js";
import { poolName, ratingText } from "./leaderboard.js";

const PAGE = 100;

/** @typedef {Protocol.RatedGame & {kind: string, word: string}} Game */

/**
 * Points are the share of opponents beaten, so at a larger table only the game knows the place.
 * @param {Protocol.RatedGame} game
 * @param {string} player
 * @returns {Promise<Game>}
 */
async function withResult(game, player) {
  const { session, opponents, points } = game;
  const state = opponents.length > 1 && points < 1 ? await lookAt(session) : undefined;
  const seat = state?.players.findIndex(({ name }) => name === player) ?? -1;
  const known = state && seat >= 0 && resultIn(state, seat);
  if (known) return { ...game, ...known };
  if (points === 1) return { ...game, kind: "won", word: "Won" };
  if (points === 0) return { ...game, kind: "lost", word: "Lost" };
  const beaten = `Beat ${+(points * opponents.length).toFixed(1)} of ${opponents.length}`;
  return { ...game, kind: "drawn", word: opponents.length === 1 ? "Draw" : beaten };
}

/** @param {Game} game */
function gameRow({ session, ended_ms, opponents, kind, word, rating, change }) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("a", { href: gameLink({ session }) }, namesOf(opponents, ", "))),
    h(
      "td",
      {},
      new Date(ended_ms).toLocaleDateString(undefined, { day: "numeric", month: "short" }),
    ),
    h("td", {}, h("span", { class: `result ${kind}` }, word)),
    h(
      "td",
      {},
      Math.round(rating),
      h("span", { class: "faint small" }, ` ${signed(Math.round(change))}`),
    ),
  );
}

/**
 * @param {Protocol.Rating} rating
 * @param {Game[]} games Latest first.
 */
function poolCard(rating, games) {
  const values = games
    .toReversed()
    .flatMap((game, index) =>
      index === 0 ? [game.rating - game.change, game.rating] : [game.rating],
    );
  const size = { width: Math.min(innerWidth - 60, 760), height: 180, marked: games.length };
  return h(
    "section",
    { class: "card" },
    h("h2", {}, poolName(rating.pool), h("span", { class: "aside" }, record(rating))),
    h("p", { class: "figure" }, ratingText(rating)),
    games.length > 0 && [
      lineChart("Rating after each game", [{ colour: seatColour(0), values }], size),
      dataTable(["Against", "Date", "Result", "Rating"], games.map(gameRow), ""),
    ],
  );
}

/** @type {import("../ui/routes.js").View} */
export async function playerView(_signal, name = "") {
  setTitle(name);
  const page = h("div", { class: "sheet" });
  /** @type {Game[]} */
  const games = [];

  /** @param {number} [after] */
  async function load(after) {
    const reply = await server.ask("player", { name, limit: PAGE, after });
    games.push(...(await Promise.all(reply.games.map((game) => withResult(game, reply.name)))));
    fill(
      page,
      h("h1", {}, nameOf(reply.name)),
      reply.ratings.map((rating) =>
        poolCard(
          rating,
          games.filter(({ pool }) => pool === rating.pool),
        ),
      ),
      reply.ratings.length === 0 && h("p", { class: "card faint" }, "No rated games yet."),
      reply.next !== undefined && button("Show earlier games", () => load(reply.next)),
    );
  }
  await load();
  return page;
}
