// The server words a refusal for a programmer, with fields, commands and settings. This words it
// for a player.

import { label, sentence } from "./words.js";

/** @type {Record<string, string | undefined>} By error code, where the details are of no use. */
const BY_CODE = {
  bad_token: "That token belongs to nobody on this server. Check that you have all of it.",
  no_session: "There is no such game. The link may be cut short, or the game long gone.",
  no_tournament: "That tournament is over, or there is no such tournament.",
  no_arena: "There is no such arena. The link may be cut short, or the arena deleted.",
  no_invitation: "That invitation is no longer open.",
  session_full: "Somebody else has taken the last seat.",
  stale_turn: "That turn was already over.",
  history_gone: "This game's moves are no longer kept.",
  too_large: "That is too long.",
  unavailable: "The server cannot do that just now, and nothing was changed. Try again shortly.",
};

/** @type {[RegExp, string | ((...parts: string[]) => string)][]} Each applies in turn. */
const REWORDINGS = [
  [/^session \w+ is private.*/, "this game is private. Ask one of its players for the whole link"],
  [/^tournament \w+ is closed.*/, "that is not this tournament's entry code"],
  [/^session \w+'s draws.*/, "this game's tiles stay secret until its deal's last game has ended"],
  [/; if it is yours, send hello.*/, ". If it is yours, sign in with your token"],
  [/^names that start with bot:.*/, "that name is kept for the server's own use"],
  [/^an export holds at most.*/, "this game is too long to save as one file"],
  [/^this connection has an analysis.*/, "a review is already under way"],
  [/^(the limit of .* is reached) \([\w-]+\)/, "$1"],
  [/^(?:the )?(?:field|option) "(\w+)"/, (_, name) => `the ${label(name).toLowerCase()}`],
  [/^another entrant is called .*/, "$&. Choose another name"],
  [/; wait for it, or enter one with score$/, ". Wait for it, or enter one"],
  [
    /; replay or score the game that they lost$/,
    ". Correct the game that they lost, or have it played again",
  ],
  [
    /^(.*) is not a registered player, or a guest whom.*/,
    "there is no registered player called $1, and no such guest is online",
  ],
  [/; replay removes it$/, ""],
  [/^"king_of_the_hill" cannot.*/, "there cannot be more king-of-the-hill rounds than rounds"],
  [/^"size" must be.*/, "it cannot start with fewer entrants than a game has players"],
  [/; y runs from.*/, ""],
  [/at least 1 character long$/, "filled in"],
  [/at most \d+ characters long$/, "shorter"],
  [/^you (are not|have no seat) in session.*/, "you are not taking part in this"],
  [/; admit brings them back$/, ""],
  [/ in tournament \w+$/, " in this tournament"],
  [/^session \w+/, "this game"],
  [/^tournament \w+/, "this tournament"],
  [/\by (\d+), x (\d+)/, "row $1, column $2"],
];

/** @param {unknown} error */
export function inWords(error) {
  if (!(error instanceof Error)) return sentence(String(error));
  const reworded = () =>
    REWORDINGS.reduce(
      (text, [theirs, ours]) => text.replace(theirs, /** @type {string} */ (ours)),
      error.message,
    );
  return ("code" in error && BY_CODE[String(error.code)]) || sentence(reworded());
}
