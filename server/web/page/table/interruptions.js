// What holds up a game from outside its rules: a director's pause or gift of time, and an offer to
// call it off.

import { server } from "../client/connection.js";
import { askFor } from "../ui/dialog.js";
import { button, fill, h } from "../ui/dom.js";
import { duration, nameOf, namesOf } from "../ui/words.js";
import { isMove } from "./moves.js";
import { isPlaying } from "./result.js";

/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
function standingOffer({ state }) {
  const { session, players, seat, call_off = [] } = state;
  if (call_off.length === 0) return undefined;
  const playOn = () => server.change("play_on", { session });
  if (seat !== null && call_off.includes(seat))
    return [h("span", {}, "You have offered to call it off."), button("Take it back", playOn)];
  const names = call_off.map((each) => players[each].name);
  return [
    h("span", {}, namesOf(names, ", "), " would call this game off, with no result."),
    isPlaying(state) && [
      button("Agree", () => server.change("call_off", { session })),
      button("Play on", playOn),
    ],
  ].flat();
}

/**
 * What has happened since the last move.
 * @param {Feed} feed
 */
function news({ events, state: { players, seat: mine } }) {
  const recent = events.slice(events.findLastIndex(isMove) + 1);
  const added = players.map(() => 0);
  for (const event of recent) if (event.event === "time_added") added[event.seat] += event.added_ms;
  const gifts = added.flatMap((ms, seat) =>
    ms > 0 ? [nameOf(players[seat].name), ` was given ${duration(ms / 1000)} more. `] : [],
  );
  const answer = recent.findLast(({ event }) => event.startsWith("call_off"));
  const isRefused =
    answer?.event === "call_off_ended" && answer.reason === "declined" && answer.seat !== mine;
  return isRefused ? [...gifts, nameOf(answer.player), " wants to play on."] : gifts;
}

/**
 * Under the scores, where a phone shows it too.
 * @param {Feed} feed
 */
export function ribbon(feed) {
  const element = h("div", { class: "ribbon", "aria-live": "polite" });
  feed.drive(() => {
    const [offer, told] = [standingOffer(feed), news(feed)];
    const pause = feed.state.paused && [h("b", {}, "Paused"), " by the director. "];
    fill(
      element,
      (pause || told.length > 0) && h("p", {}, h("span", {}, pause, told)),
      offer && h("p", {}, offer),
    );
  });
  return element;
}

/** @param {Feed} feed */
export function callOffButton(feed) {
  const about = h("p", {}, "If every player agrees, the game ends with no result and no rating.");
  const offer = () => server.change("call_off", { session: feed.state.session });
  const ask = () => askFor("Call the game off?", about, "Offer", offer, { until: feed.stake });
  const element = h("span", {}, " · ", button("Call it off…", ask, { class: "link" }));
  feed.drive(() => {
    const { tournament, rated, players, call_off } = feed.state;
    const isBinding = tournament !== undefined || (rated && players.some(({ bot }) => bot));
    element.hidden = !isPlaying(feed.state) || isBinding || call_off !== undefined;
  });
  return element;
}
