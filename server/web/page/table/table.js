// A session's page, which changes as the game waits, is played and ends.

import { monstersReplay } from "../monsters/finished.js";
import { monstersTable } from "../monsters/live.js";
import { scrabbleReplay } from "../scrabble/finished.js";
import { scrabbleTable } from "../scrabble/live.js";
import { h } from "../ui/dom.js";
import { label, setTitle } from "../ui/words.js";
import { Feed, isOpenGrid } from "./feed.js";
import { waitingRoom } from "./waiting.js";

/** @typedef {(feed: Feed, signal: AbortSignal) => HTMLElement | Promise<HTMLElement>} Stage */

/**
 * @param {State} state
 * @returns {Stage}
 */
function stageFor(state) {
  if (state.status === "waiting") return waitingRoom;
  if (state.game === "scrabble") return state.status === "ended" ? scrabbleReplay : scrabbleTable;
  return state.status === "ended" && !isOpenGrid(state) ? monstersReplay : monstersTable;
}

/** @type {import("../main.js").View} */
export async function tableView(signal, session = "", code) {
  const feed = await Feed.open({ session, code }, signal);
  const holder = h("div");
  /** @type {Stage | undefined} */
  let stage;
  let staged = new AbortController();

  async function showStage() {
    if (signal.aborted) return;
    setTitle(feed.myTurn ? "Your turn" : label(feed.state.game));
    if (stage === stageFor(feed.state)) return;
    stage = stageFor(feed.state);
    staged.abort();
    staged = new AbortController();
    const during = AbortSignal.any([signal, staged.signal]);
    const element = await stage(feed, during);
    if (!during.aborted) holder.replaceChildren(element);
  }

  feed.addEventListener("change", showStage, { signal });
  await showStage();
  return holder;
}
