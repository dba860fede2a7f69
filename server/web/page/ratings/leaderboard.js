import { me } from "../account/identity.js";
import { catalogue } from "../client/catalogue.js";
import { server } from "../client/connection.js";
import { gameNamed } from "../games/games.js";
import { button, card, classes, dataTable, fill, h } from "../ui/dom.js";
import { playerLink, ratingsLink } from "../ui/routes.js";
import { gameTitle, nameOf, record, setTitle } from "../ui/words.js";

/** @param {string} game */
function poolsOf(game) {
  const variants = gameNamed(game)?.pools?.variants();
  return variants?.map((variant) => (variant ? `${game}/${variant}` : game)) ?? [game];
}

/** @param {string} pool */
export function poolName(pool) {
  const [usual, ...options] = pool.split("+");
  const [game, variant] = usual.split("/");
  const terms = options.map((option) => option.replace(/[=_]/g, " "));
  return [gameTitle(game), poolsOf(game).length > 1 && variant, ...terms]
    .filter(Boolean)
    .join(", ");
}

/** @param {Protocol.Rating} rating */
export const ratingText = ({ rating, deviation }) => [
  Math.round(rating),
  h("span", { class: "faint small" }, ` ±${Math.round(2 * deviation)}`),
];

/** @param {Protocol.Rating[]} ratings */
function ratingTable(ratings) {
  const rows = ratings.map((line) =>
    h(
      "tr",
      {
        class: classes(
          line.rank === 1 && "leader",
          me.registered && line.name === me.name && "chosen",
        ),
      },
      h("td", { class: "rank" }, line.rank),
      h("th", { scope: "row" }, h("a", { href: playerLink(line.name) }, nameOf(line.name))),
      h("td", { class: "strong" }, ratingText(line)),
      h("td", {}, record(line)),
    ),
  );
  return dataTable(["#", "Name", "Rating", "W–D–L"], rows, "ranking");
}

/** @type {import("../ui/routes.js").View} */
export async function leaderboardView(_signal, game, variant) {
  setTitle("Ratings");
  const wanted = { game, ...gameNamed(game)?.pools?.fields(variant) };
  const first = await server.ask("leaderboard", wanted);
  const people = h("div");
  const none = h(
    "p",
    { class: "faint" },
    "Nobody is rated yet. Register your name, then choose Find a match in the lobby.",
  );

  /**
   * @param {Protocol.Rating[]} players
   * @param {number | undefined} offset
   */
  function show(players, offset) {
    const showMore = async () => {
      const page = await server.ask("leaderboard", { ...wanted, offset });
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
  const pools = [...catalogue.keys()].flatMap(poolsOf);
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
