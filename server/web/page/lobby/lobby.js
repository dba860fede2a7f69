import { catalogue, usualBot } from "../client/catalogue.js";
import { server, tolerate } from "../client/connection.js";
import { every, paced } from "../client/pacing.js";
import { remember } from "../client/saved.js";
import { drawMonster } from "../monsters/monster_art.js";
import { gameLink } from "../routes.js";
import { tileElement } from "../scrabble/board.js";
import { menu } from "../ui/dialog.js";
import { button, card, fill, h } from "../ui/dom.js";
import { label, namesOf, seatColour } from "../ui/words.js";
import { askForCustomGame, askForOpenGrid, playAgainst, seekOpponent } from "./new_game.js";

const REFRESH_MS = 2500;
const FIRST_SHOWN = 8;
const MOST_SHOWN = 500;

function scrabbleArt() {
  const values = { P: 3, L: 1, A: 1, Y: 4 };
  return Object.entries(values).map(([letter, value]) =>
    tileElement({ letter, value, blank: false }),
  );
}

function monstersArt() {
  const side = 160;
  return [0, 1, 2, 3].map((seat) => {
    const canvas = h("canvas", { width: side, height: side });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    drawMonster(pen, { x: 0, y: 0 }, side, seat, seatColour(seat));
    return canvas;
  });
}

/**
 * @param {string} game
 * @param {string} about
 * @param {HTMLElement[]} art
 * @param {...HTMLElement} extras
 */
function gameCard(game, about, art, ...extras) {
  const bot = menu(catalogue.bots[game].map((name) => [name, label(name)]));
  bot.append(h("optgroup", { label: "Weakest first" }, [...bot.options]));
  bot.value = usualBot(game);
  bot.ariaLabel = `Bot for ${label(game)}`;
  bot.addEventListener("change", () => remember(`bot.${game}`, bot.value));
  return h(
    "section",
    { class: `card offer ${game}`, "aria-label": label(game) },
    h("div", { class: "art", "aria-hidden": "true" }, art),
    h("h2", {}, label(game)),
    h("p", {}, about),
    h(
      "div",
      { class: "quick" },
      button("Play a bot", () => playAgainst(game, [`bot:${bot.value}`]), { class: "primary" }),
      bot,
    ),
    h(
      "div",
      { class: "ways" },
      button("Invite a friend", () => playAgainst(game, ["open"], { private: true })),
      button("Find a match", () => seekOpponent(game)),
      extras,
      button("Custom…", () => askForCustomGame(game)),
    ),
  );
}

/**
 * @param {Listing & {code?: string}} game
 * @param {string} action
 * @param {boolean} urgent
 */
function gameRow(game, action, urgent = false) {
  const link = h(
    "a",
    { href: gameLink(game) },
    h("span", { class: "who" }, namesOf(game.names, " · ")),
    h("span", { class: "what" }, label(game.game)),
    h("span", { class: urgent ? "action urgent" : "action" }, action),
  );
  return h("li", {}, link);
}

/**
 * A card of games that can be asked to show more of them.
 * @param {string} title
 * @param {string} whenEmpty
 * @param {(limit: number) => Promise<{rows: HTMLElement[], more: boolean}>} load
 */
function gameList(title, whenEmpty, load) {
  const body = h("div");
  let limit = FIRST_SHOWN;
  const showMore = () => {
    limit = Math.min(limit * 4, MOST_SHOWN);
    return refresh();
  };
  async function refresh() {
    const { rows, more } = await load(limit);
    fill(
      body,
      rows.length > 0 ? h("ul", { class: "rows" }, rows) : h("p", { class: "faint" }, whenEmpty),
      more && limit < MOST_SHOWN && button("Show more", showMore, { class: "link" }),
    );
  }
  return { element: card(title, body), refresh };
}

/**
 * @param {string} status
 * @param {string} action
 */
const publicGames = (status, action) => async (/** @type {number} */ limit) => {
  const { sessions, next } = await server.ask("list", { status, limit });
  return { rows: sessions.map((game) => gameRow(game, action)), more: next !== undefined };
};

/** @param {State} state */
function ownRow(state) {
  const listing = {
    ...state,
    names: state.players.slice(0, 8).map((player) => player.name ?? "(open)"),
  };
  if (state.status === "ended")
    return gameRow(listing, state.winners?.includes(state.seat ?? -1) ? "Won" : "Ended");
  if (state.status === "waiting") return gameRow(listing, "Waiting");
  return state.to_move === state.seat
    ? gameRow(listing, "Your turn", true)
    : gameRow(listing, "Resume");
}

/** @param {number} limit */
async function ownGames(limit) {
  const { sessions, ended } = await server.ask("hello");
  const ids = [...sessions.reverse(), ...ended];
  // Asking near a point keeps a large grid's monsters out of the reply.
  const look = (/** @type {string} */ session) =>
    server
      .ask("state", { session, y: 0, x: 0 })
      .catch(tolerate("no_session", "forbidden", "unavailable"));
  const replies = await Promise.all(ids.slice(0, limit).map(look));
  return {
    rows: replies.flatMap((reply) => (reply ? [ownRow(reply.state)] : [])),
    more: ids.length > limit,
  };
}

/** @type {import("../main.js").View} */
export async function lobbyView(signal) {
  const own = gameList("Your games", "The games that you play are kept here.", ownGames);
  const others = [
    gameList("Open seats", "Nobody is waiting for an opponent.", publicGames("waiting", "Join")),
    gameList("Live now", "No public game is under way.", publicGames("playing", "Watch")),
    gameList("Finished", "No public game has ended yet.", publicGames("ended", "Replay")),
  ];
  const refreshOthers = () => Promise.all(others.map((list) => list.refresh()));
  await Promise.all([own.refresh(), refreshOthers()]);
  every(REFRESH_MS, paced(refreshOthers, signal), signal);
  const refreshOwn = paced(own.refresh, signal, REFRESH_MS);
  // Not on `turn`, which `hello` itself brings about.
  server.on("any", (event) => event.turn && event.seq && refreshOwn(), signal);
  for (const name of ["started", "ended", "ready"]) server.on(name, refreshOwn, signal);

  return h(
    "div",
    { class: "lobby" },
    h("h1", { class: "unseen" }, "Lobby"),
    gameCard("scrabble", "Build words across the board, for two to four players.", scrabbleArt()),
    gameCard(
      "monsters",
      "Place monsters, then strike the four spots beside one.",
      monstersArt(),
      button("Open grid…", askForOpenGrid),
    ),
    own.element,
    others.map((list) => list.element),
  );
}
