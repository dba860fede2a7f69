// The ways to start a game.

import { catalogue, usualBot } from "../client/catalogue.js";
import { server } from "../client/connection.js";
import { me } from "../client/identity.js";
import { gameLink, go } from "../routes.js";
import { askFor, field, menu, openDialog, tick } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { label } from "../ui/words.js";

/** @typedef {{controls: HTMLElement[], options: () => Fields}} Settings */

const SEEK_SECONDS = 20;

/** @type {Record<string, Fields>} */
const CLOCKS = {
  None: {},
  "25 minutes each": { total_seconds: 1500, overtime_minutes: 10 },
  "10 minutes each": { total_seconds: 600, overtime_minutes: 2 },
  "3 minutes, +5 s a move": { total_seconds: 180, increment_seconds: 5 },
  "1 minute a move": { move_seconds: 60 },
};

/** @param {Fields} request */
export async function startGame(request) {
  go(gameLink((await server.change("create", request)).state));
}

/**
 * @param {string} game
 * @param {string[]} opponents
 * @param {Fields} options
 */
export const playAgainst = (game, opponents, options = {}) =>
  startGame({
    game,
    seats: ["me", ...opponents],
    options: { ...(game === "monsters" && { mode: "turns" }), ...options },
  });

/** @returns {Settings} */
function scrabbleSettings() {
  const lexicon = menu(catalogue.lexicons.map(({ name }) => [name, name]));
  const board = menu(catalogue.boards.map(({ name, size }) => [name, `${label(name)} (${size})`]));
  const challenge = menu([
    ["void", "Refused at once"],
    ["single", "Challenged, at no risk"],
    ["double", "Challenged, risking a turn"],
    ["five_point", "Challenged, risking 5 points"],
    ["ten_point", "Challenged, risking 10 points"],
  ]);
  const hints = h("input", { type: "checkbox", checked: true });
  return {
    controls: [
      field("Word list", lexicon),
      field("Board", board),
      field("Wrong words", challenge),
      tick("Hints and score preview", hints),
    ],
    options: () => ({
      lexicon: lexicon.value,
      board: board.value,
      challenge: challenge.value,
      hints: hints.checked,
    }),
  };
}

/**
 * @param {string} [side] Hedge included. The server chooses if there is none.
 * @returns {Settings}
 */
function gridSettings(side) {
  const sideInput = () =>
    h("input", { type: "number", min: 3, max: 2048, value: side, placeholder: "Automatic" });
  const [width, height] = [sideInput(), sideInput()];
  const placement = menu([
    ["chosen", "Where you choose"],
    ["random", "At random"],
  ]);
  return {
    controls: [
      field("Width, with the hedge", width),
      field("Height, with the hedge", height),
      field("Monsters are placed", placement),
    ],
    options: () => ({
      width: Number(width.value) || null,
      height: Number(height.value) || null,
      placement: placement.value,
    }),
  };
}

const privateBox = () => h("input", { type: "checkbox" });
const PRIVATE = "Private: only by its link";

/** @param {string} game */
export function askForCustomGame(game) {
  const most = game === "scrabble" ? 4 : 8;
  const count = menu(
    Array.from({ length: most - 1 }, (_, index) => [`${index + 2}`, `${index + 2}`]),
  );
  /** @type {[string, string][]} */
  const sitters = [
    ["me", "You"],
    ["open", "Open seat"],
  ];
  for (const bot of catalogue.bots[game]) sitters.push([`bot:${bot}`, `${label(bot)} (bot)`]);
  const seats = Array.from({ length: most }, (_, seat) =>
    menu(sitters, seat === 0 ? "me" : `bot:${usualBot(game)}`),
  );
  const seatFields = seats.map((seat, index) => field(`Seat ${index + 1}`, seat));
  const showSeats = () =>
    seatFields.forEach((seat, index) => (seat.hidden = index >= Number(count.value)));
  count.addEventListener("change", showSeats);
  showSeats();

  const clock = menu(Object.keys(CLOCKS).map((name) => [name, name]));
  const unlisted = privateBox();
  const own = game === "scrabble" ? scrabbleSettings() : gridSettings();
  const body = h(
    "div",
    { class: "fields" },
    field("Players", count),
    field("Clock", clock),
    seatFields,
    own.controls,
    tick(PRIVATE, unlisted),
  );
  askFor(`New game of ${label(game)}`, body, "Start", () =>
    startGame({
      game,
      seats: seats.slice(0, Number(count.value)).map((seat) => seat.value),
      options: {
        ...own.options(),
        ...CLOCKS[clock.value],
        private: unlisted.checked,
        ...(game === "monsters" && { mode: "turns" }),
      },
    }),
  );
}

export function askForOpenGrid() {
  const { controls, options } = gridSettings("40");
  const unlisted = privateBox();
  const body = [
    h("p", {}, "There are no turns, and anyone can join at any time."),
    h("div", { class: "fields" }, controls, tick(PRIVATE, unlisted)),
  ];
  askFor("New open grid", body, "Start", () =>
    startGame({ game: "monsters", options: { ...options(), private: unlisted.checked } }),
  );
}

/** @param {string} game */
export async function seekOpponent(game) {
  const bot = usualBot(game);
  const options = game === "scrabble" ? { hints: false } : {};
  const seek = () => server.ask("seek", { game, options, bot, wait_seconds: SEEK_SECONDS });
  await seek();
  const about = h(
    "p",
    {},
    `If nobody comes within ${SEEK_SECONDS} seconds, you play the bot ${label(bot)}. `,
    me.registered
      ? "The game is rated unless your opponent is a guest."
      : "Register your name to have such games rated.",
  );
  const seeking = new AbortController();
  // A seek lasts only as long as its connection.
  server.on("ready", seek, seeking.signal);
  openDialog("Looking for an opponent", [
    h("progress", { "aria-label": "Waiting" }),
    about,
  ]).addEventListener("close", () => {
    seeking.abort();
    server.ask("unseek");
  });
}
