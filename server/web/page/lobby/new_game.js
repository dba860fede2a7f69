// The ways to start a game.

import { botsOf, usualBot } from "../client/catalogue.js";
import { privacy, startGame } from "../table/start.js";
import { clockFields } from "../table/terms.js";
import { askFor, field, menu } from "../ui/dialog.js";
import { clamp, h } from "../ui/dom.js";
import { gameTitle, plainName } from "../ui/words.js";

/** @import { Game } from "../table/game.js" */

/** @param {Game} game */
const usualSeats = ({ fewestSeats = 2, mostSeats }) => clamp(2, fewestSeats, mostSeats);

/**
 * @param {Game} game
 * @param {string} opponent For each other seat that the game needs.
 * @param {Protocol.Options} options
 */
export const playAgainst = (game, opponent, options = {}) =>
  startGame({
    game: game.name,
    seats: ["me", ...Array(usualSeats(game) - 1).fill(opponent)],
    options: { ...game.options.create, ...options },
  });

/** @param {Game} game */
export function askForCustomGame(game) {
  const counts = Array.from({ length: game.mostSeats }, (_, index) => `${index + 1}`);
  const count = menu(
    counts.slice((game.fewestSeats ?? 2) - 1).map((each) => [each, each]),
    `${usualSeats(game)}`,
  );
  /** @type {[string, string][]} */
  const sitters = [
    ["me", "You"],
    ["open", "Open seat"],
  ];
  for (const bot of botsOf(game)) sitters.push([`bot:${bot}`, plainName(`bot:${bot}`)]);
  const seats = Array.from({ length: game.mostSeats }, (_, seat) =>
    menu(sitters, seat === 0 ? "me" : `bot:${usualBot(game)}`),
  );
  // The player has one seat, so taking another swaps the two.
  let before = seats.map((seat) => seat.value);
  for (const [index, seat] of seats.entries())
    seat.addEventListener("change", () => {
      if (seat.value === "me" && before.includes("me"))
        seats[before.indexOf("me")].value = before[index];
      before = seats.map((each) => each.value);
    });
  const seatFields = seats.map((seat, index) => field(`Seat ${index + 1}`, seat));
  const showSeats = () =>
    seatFields.forEach((seat, index) => (seat.hidden = index >= Number(count.value)));
  count.addEventListener("change", showSeats);
  showSeats();

  const clock = clockFields();
  const unlisted = privacy();
  const own = game.settings?.();
  const body = h(
    "div",
    { class: "fields" },
    field("Players", count),
    clock.controls,
    seatFields,
    own?.controls,
    unlisted.control,
  );
  askFor(`New game of ${gameTitle(game.name)}`, body, "Start", () =>
    startGame({
      game: game.name,
      seats: seats.slice(0, Number(count.value)).map((seat) => seat.value),
      options: {
        ...game.options.create,
        ...own?.options(),
        ...clock.options(),
        private: unlisted.box.checked,
      },
    }),
  );
}
