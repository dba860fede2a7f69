// A game whose seats are kept for those who were invited.

import { me } from "../account/identity.js";
import { server } from "../client/connection.js";
import { accept, askToDecline } from "../friends/invitations.js";
import { rulesButton, termsOf } from "../table/layout.js";
import { button, fill, h } from "../ui/dom.js";
import { go } from "../ui/routes.js";
import { gameTitle, nameOf, seatDot, timeOfDay } from "../ui/words.js";

/**
 * @param {Protocol.State} state
 * @param {Protocol.Invitation} invitation
 */
function answers({ session, seat }, invitation) {
  /** @param {"uninvite" | "leave"} command */
  const quit = (command) => async () => {
    await server.change(command, { session });
    go("#/");
  };
  if (seat !== null)
    return invitation.names[seat] === invitation.from
      ? button("Withdraw the invitation", quit("uninvite"))
      : button("Give up my seat", quit("leave"));
  return (
    invitation.to.includes(me.name) && [
      button("Accept", () => accept(invitation), { class: "primary" }),
      button("Decline…", () => askToDecline(invitation)),
    ]
  );
}

/** @type {import("../table/game.js").Stage} */
export function invitationRoom(feed, signal) {
  const seats = h("ul", { class: "seats" });
  const expiry = h("p");
  const ways = h("div", { class: "ways" });
  feed.drive(() => {
    const { invitation, seat: mine } = feed.state;
    if (!invitation) return;
    const line = (/** @type {string} */ name, /** @type {number} */ seat) => {
      const note = seat === mine ? "you" : invitation.to.includes(name) && "invited";
      return h("li", {}, seatDot(seat), nameOf(name), note && h("span", { class: "tag" }, note));
    };
    fill(seats, invitation.names.map(line));
    fill(expiry, `It starts if the invitation is accepted by ${timeOfDay(invitation.expires_ms)}.`);
    fill(ways, answers(feed.state, invitation), rulesButton(feed));
  }, signal);
  const title = h("h1", {}, `${gameTitle(feed.state.game)} is waiting for an answer`);
  return h("section", { class: "card alone" }, title, termsOf(feed), seats, expiry, ways);
}
