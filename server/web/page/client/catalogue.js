// What this server offers.

import { server } from "./connection.js";
import { recall } from "./saved.js";

export const catalogue = {
  /** @type {Record<string, string[]>} By game, weakest first. */
  bots: {},
  /** @type {Lexicon[]} */
  lexicons: [],
  /** @type {{name: string, size: number}[]} */
  boards: [],
};

export async function loadCatalogue() {
  const [help, library] = await Promise.all([server.ask("help"), server.ask("lexicons")]);
  for (const game of help.games) catalogue.bots[game.name] = game.bots;
  catalogue.lexicons = library.lexicons;
  catalogue.boards = library.boards;
}

/**
 * The bot last chosen for a game, or else a gentle one.
 * @param {string} game
 */
export function usualBot(game) {
  const bots = catalogue.bots[game];
  return (
    [recall(`bot.${game}`), "easy", "greedy"].find((bot) => bot && bots.includes(bot)) ?? bots[0]
  );
}
