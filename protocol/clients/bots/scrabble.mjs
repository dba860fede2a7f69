// Plays the longest word that crosses one tile and touches no other. It needs no hints.
import { createInterface } from "node:readline";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** The next message that has this member. @param {string} member @returns {Promise<any>} */
async function next(member) {
  const { value, done } = await lines.next();
  if (done) process.exit(0);
  return member in JSON.parse(value) ? JSON.parse(value) : next(member);
}

/** @param {object} request */
const ask = (request) => (console.log(JSON.stringify(request)), next("ok"));

/** @param {string[]} board @param {string} rack */
async function bestPlay(board, rack) {
  const size = board.length, centre = size >> 1, isOpening = /^\.*$/.test(board.join(""));
  let best = { cmd: "play", at: "", word: "" };
  for (const across of [true, false]) for (let y = 0; y < size; y++) for (let x = 0; x < size; x++) {
    /** @type {(y: number, x: number) => string} */
    const tileAt = (y, x) => ((across ? board[y]?.[x] : board[x]?.[y]) ?? "").replace(".", "");
    const tile = tileAt(y, x).toUpperCase();
    if (!tile && !(isOpening && y === centre && x === centre)) continue;
    for (const word of (await ask({ cmd: "anagram", letters: rack + tile, partial: true })).words ?? []) {
      const start = x - word.indexOf(tile), end = start + word.length;
      let near = tileAt(y, start - 1) + tileAt(y, end);
      for (let at = start; at < end; at++) if (at !== x) near += tileAt(y - 1, at) + tileAt(y, at) + tileAt(y + 1, at);
      if (near || !word.includes(tile) || start < 0 || end > size || word.length <= best.word.length) continue;
      const column = String.fromCharCode(65 + (across ? start : y));
      best = { cmd: "play", at: across ? `${y + 1}${column}` : `${column}${start + 1}`, word };
    }
  }
  return best.word ? best : null;
}

for (;;) {
  const { board, rack, bag, challengeable } = (await next("state")).state;
  const play = challengeable?.went_out ? null : await bestPlay(board, rack.replaceAll("?", ""));
  await ask(play ?? (bag >= 7 ? { cmd: "exchange", tiles: rack } : { cmd: "pass" }));
}
