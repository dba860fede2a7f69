// A session's page, which changes as the game waits, is played and ends.

import { server } from "../client/connection.js";
import { gameOf } from "../games/games.js";
import { Feed, stopWatching } from "../table/feed.js";
import { headline } from "../table/outcome.js";
import { isSealed } from "../table/result.js";
import { leadToNextRound } from "../turns/next_round.js";
import { visited } from "../turns/own_games.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { gameTitle, setTitle } from "../ui/words.js";
import { invitationRoom } from "./invited.js";
import { unplayed } from "./unplayed.js";
import { waitingRoom } from "./waiting.js";

/** @param {Feed} feed */
function stageFor({ game, state, hasTurns, events }) {
  if (state.status === "waiting") return state.invitation ? invitationRoom : waitingRoom;
  if (state.status !== "ended" || !hasTurns) return game.table;
  // With no events, they are no longer kept.
  const isUnplayed = events.length > 0 && !events.some(({ event }) => event === "started");
  return isUnplayed ? unplayed : game.replay;
}

/** @type {import("../ui/routes.js").View} */
export async function sessionView(signal, session = "", code) {
  const { state } = await server.ask("watch", { session, code });
  const game = gameOf(state);
  if (!game) {
    stopWatching(state);
    throw new Error(
      `${gameTitle(state.game)} cannot be shown here, as this page has no board for it`,
    );
  }
  setTitle(gameTitle(state.game));
  visited.add(state.session);
  const feed = new Feed(game, state);
  await feed.follow(signal);
  const holder = h("div");
  /** @type {import("../table/game.js").Stage | undefined} */
  let stage;
  let staged = new AbortController();
  let shown = "";
  const tellResult = () =>
    state.seat !== null && notify(headline(feed.state), ". On to your next game.");

  async function showStage() {
    const { status, tournament, players, seat } = feed.state;
    // A replay is drawn once, and so again if its secrets have come or the player is renamed.
    const wanted = JSON.stringify(status === "ended" && [isSealed(feed.state), players]);
    if (signal.aborted || (stage === stageFor(feed) && shown === wanted)) return;
    [stage, shown] = [stageFor(feed), wanted];
    staged.abort();
    staged = new AbortController();
    const during = AbortSignal.any([signal, staged.signal]);
    const isOwnRound = status === "playing" && seat !== null;
    if (tournament && !isOwnRound) leadToNextRound(tournament, during, tellResult);
    const element = await stage(feed, during);
    if (!during.aborted) holder.replaceChildren(element);
  }

  feed.addEventListener("change", showStage, { signal });
  await showStage();
  return holder;
}
