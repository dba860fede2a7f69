// A game that ended before it began.

import { EXCUSES } from "../friends/invitations.js";
import { reasonText } from "../table/outcome.js";
import { h } from "../ui/dom.js";
import { gameTitle, nameOf } from "../ui/words.js";

/** @type {import("../table/game.js").Stage} */
export function unplayed(feed) {
  const refusal = feed.events.find((event) => event.event === "declined");
  const excuse = Object.entries(EXCUSES).find(([reason]) => reason === refusal?.reason)?.[1];
  const why = refusal
    ? [nameOf(refusal.player), " declined the invitation", excuse ? `: “${excuse}.”` : "."]
    : reasonText(feed);
  return h(
    "section",
    { class: "card alone" },
    h("h1", {}, `This game of ${gameTitle(feed.state.game)} was not played`),
    h("p", { class: "wrapping", role: "status" }, why),
    h("a", { class: "button primary", href: "#/" }, "Back to the lobby"),
  );
}
