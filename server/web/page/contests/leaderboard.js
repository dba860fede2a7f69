import { catalogue } from "../client/catalogue.js";
import { server } from "../client/connection.js";
import { me } from "../client/identity.js";
import { playerLink, ratingsLink } from "../routes.js";
import { button, card, classes, dataTable, fill, h } from "../ui/dom.js";
import { label, nameOf, record, setTitle } from "../ui/words.js";

/** @param {string} pool */
export function poolName(pool) {
  const [game, lexicon] = pool.split("/");
  return lexicon && catalogue.lexicons.length > 1 ? `${label(game)}, ${lexicon}` : label(game);
}

/** @param {Rating} rating */
export const ratingText = ({ rating, deviation }) => [
  Math.round(rating),
  h("span", { class: "faint small" }, ` ±${Math.round(2 * deviation)}`),
];

/** @param {Rating[]} ratings */
function ratingTable(ratings) {
  const rows = ratings.map((line) =>
    h(
      "tr",
      { class: classes(line.rank === 1 && "leader", line.name === me.name && "chosen") },
      h("td", { class: "rank" }, line.rank),
      h("th", { scope: "row" }, h("a", { href: playerLink(line.name) }, nameOf(line.name))),
      h("td", { class: "strong" }, ratingText(line)),
      h("td", {}, record(line)),
    ),
  );
  return dataTable(["#", "Name", "Rating", "W–D–L"], rows, "ranking");
}

/** @type {import("../main.js").View} */
export async function leaderboardView(_signal, game = "scrabble", lexicon) {
  setTitle("Ratings");
  const first = await server.ask("leaderboard", { game, lexicon });
  const people = h("div");
  const none = h(
    "p",
    { class: "faint" },
    "Nobody is rated yet. Register your name, then choose Find a match in the lobby.",
  );

  /**
   * @param {Rating[]} players
   * @param {number | undefined} offset
   */
  function show(players, offset) {
    const showMore = async () => {
      const page = await server.ask("leaderboard", { game, lexicon, offset });
      show([...players, ...page.players], page.next);
    };
    fill(
      people,
      players.length > 0 ? ratingTable(players) : none,
      offset !== undefined && button("Show more", showMore, { class: "link" }),
    );
  }
  show(first.players, first.next);

  const bots = first.bots.filter((bot) => !first.players.some(({ name }) => name === bot.name));
  const pools = [...catalogue.lexicons.map(({ name }) => `scrabble/${name}`), "monsters"];
  const tabs = pools.map((pool) =>
    h(
      "a",
      { class: "button", href: ratingsLink(pool), "aria-current": pool === first.pool && "true" },
      poolName(pool),
    ),
  );
  return h(
    "div",
    { class: "sheet" },
    h("header", {}, h("h1", {}, "Ratings"), h("div", { class: "ways" }, tabs)),
    card("Players", people),
    bots.length > 0 &&
      card(
        "Bots to compare with",
        ratingTable(bots.sort((one, other) => other.rating - one.rating)),
      ),
  );
}
