import { identityEvents } from "../account/identity.js";
import { botsOf, usualBot } from "../client/catalogue.js";
import { server } from "../client/connection.js";
import { every, paced } from "../client/pacing.js";
import { remember } from "../client/saved.js";
import { onlineCard } from "../friends/online.js";
import { offeredGames } from "../games/games.js";
import { underMyName } from "../table/feed.js";
import { rulesButton } from "../table/layout.js";
import { resultIn } from "../table/result.js";
import { awaitingMove, lookAt, ownGameEvents } from "../turns/own_games.js";
import { menu } from "../ui/dialog.js";
import { button, card, fill, h } from "../ui/dom.js";
import { gameLink } from "../ui/routes.js";
import { gameTitle, label, namesOf } from "../ui/words.js";
import { askForCustomGame, playAgainst } from "./new_game.js";
import { seekOpponent } from "./seek.js";

const REFRESH_MS = 2500;
const LEAST_GAP_MS = 1000;
const FIRST_SHOWN = 8;
const MOST_SHOWN = 500;

/** @param {import("../table/game.js").Game} game */
function gameCard(game) {
  const { name, about } = game;
  const hasRivals = game.mostSeats > 1;
  const bot = menu(botsOf(game).map((each) => [each, label(each)]));
  bot.append(h("optgroup", { label: "Weakest first" }, [...bot.options]));
  bot.value = usualBot(game);
  bot.ariaLabel = `Bot for ${gameTitle(name)}`;
  bot.addEventListener("change", () => remember(`bot.${name}`, bot.value));
  return h(
    "section",
    { class: `card offer ${game.folder ?? name}`, "aria-label": gameTitle(name) },
    h("div", { class: "art", "aria-hidden": "true" }, game.art()),
    h("h2", {}, gameTitle(name)),
    rulesButton({ game, state: { options: game.options.create ?? {} } }),
    h("p", {}, about),
    h(
      "div",
      { class: "quick" },
      button(hasRivals ? "Play a bot" : "Play", () => playAgainst(game, `bot:${bot.value}`), {
        class: "primary",
      }),
      hasRivals && bot,
    ),
    h(
      "div",
      { class: "ways" },
      hasRivals && button("Invite a friend", () => playAgainst(game, "open", { private: true })),
      hasRivals && button("Find a match", () => seekOpponent(game)),
      game.extraButton?.(),
      button("Custom…", () => askForCustomGame(game)),
    ),
  );
}

/**
 * @param {{session: string, code?: string, game: string, names: string[]}} game
 * @param {string} action
 * @param {boolean} urgent
 */
function gameRow(game, action, urgent = false) {
  const link = h(
    "a",
    { href: gameLink(game) },
    h("span", { class: "who" }, namesOf(game.names, " · ")),
    h("span", { class: "what" }, gameTitle(game.game)),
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
 * @param {Protocol.RequestList["status"]} status
 * @param {string} action
 */
const publicGames = (status, action) => async (/** @type {number} */ limit) => {
  const { sessions, next } = await server.ask("list", { status, limit });
  return { rows: sessions.map((game) => gameRow(game, action)), more: next !== undefined };
};

/** @param {Protocol.State} state */
function ownRow(state) {
  const listing = {
    ...state,
    names: underMyName(state)
      .players.slice(0, 8)
      .map(({ name }, seat) => name ?? state.invitation?.names[seat] ?? "(open)"),
  };
  if (state.status === "ended")
    return gameRow(listing, resultIn(state, state.seat)?.word ?? "No result");
  if (state.status === "waiting") return gameRow(listing, state.invitation ? "Invited" : "Waiting");
  if (state.seat !== null && state.players[state.seat].out) return gameRow(listing, "Out");
  if (state.paused) return gameRow(listing, "Paused");
  return state.seat !== null && state.to_move === state.seat
    ? gameRow(listing, "Your turn", true)
    : gameRow(listing, "Resume");
}

/** @param {number} limit It does not count those that await a move, which come first. */
async function ownGames(limit) {
  const { sessions, ended } = await server.ask("hello");
  const urgent = awaitingMove().slice(0, MOST_SHOWN);
  const listed = new Set(urgent.map(({ session }) => session));
  const ids = [...sessions.reverse(), ...ended].filter((id) => !listed.has(id));
  const others = await Promise.all(ids.slice(0, limit).map(lookAt));
  return {
    rows: [...urgent, ...others].flatMap((state) => (state ? [ownRow(state)] : [])),
    more: ids.length > limit,
  };
}

/** @type {import("../ui/routes.js").View} */
export async function lobbyView(signal) {
  const own = gameList("Your games", "The games that you play are kept here.", ownGames);
  const others = [
    gameList("Open seats", "Nobody is waiting for an opponent.", publicGames("waiting", "Join")),
    gameList("Live now", "No public game is under way.", publicGames("playing", "Watch")),
    gameList("Finished", "No public game has ended yet.", publicGames("ended", "Replay")),
  ];
  const refreshOthers = () => Promise.all(others.map((list) => list.refresh()));
  const [online] = await Promise.all([onlineCard(signal), own.refresh(), refreshOthers()]);
  every(REFRESH_MS, paced(refreshOthers, signal), signal);
  const refreshOwn = paced(own.refresh, signal, LEAST_GAP_MS);
  for (const events of [ownGameEvents, identityEvents])
    events.addEventListener("change", refreshOwn, { signal });
  for (const name of /** @type {const} */ (["joined", "resigned", "ended", "paused", "resumed"]))
    server.on(name, refreshOwn, signal);
  // Turns may have come while it was opening.
  refreshOwn();

  return h(
    "div",
    { class: "lobby" },
    h("h1", { class: "unseen" }, "Lobby"),
    offeredGames().map(gameCard),
    own.element,
    online,
    others.map((list) => list.element),
    h("p", { class: "footnote" }, h("a", { href: "#/open" }, "Open a saved game")),
  );
}
