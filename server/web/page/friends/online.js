// The lobby's card of other people: who has invited the player, and who is online.

import { identityEvents, me } from "../account/identity.js";
import { server, tolerate } from "../client/connection.js";
import { every, paced } from "../client/pacing.js";
import { button, card, fill, h } from "../ui/dom.js";
import { nameOf } from "../ui/words.js";
import {
  invitationEvents,
  receivedInvitations,
  showInvitation,
  termsOfInvitation,
} from "./invitations.js";
import { askToInvite } from "./invite.js";
import { showPrivacy } from "./privacy.js";

const REFRESH_MS = 4000;
const [FIRST_SHOWN, PAGE] = [8, 200];

/** @param {Protocol.Invitation} invitation */
function invitationLine(invitation) {
  const terms = h("span", { class: "what" }, termsOfInvitation(invitation));
  return h(
    "li",
    {},
    h("div", {}, nameOf(invitation.from), " invites you", terms),
    button("Answer…", () => showInvitation(invitation), {
      class: "primary urgent",
      "data-key": invitation.session,
    }),
  );
}

/** @param {{name: string, registered: boolean}} player */
const playerLine = (player) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      nameOf(player.name),
      " ",
      !player.registered && h("span", { class: "tag" }, "guest"),
    ),
    button("Invite…", () => askToInvite(player), {
      "aria-label": `Invite ${player.name}`,
      "data-key": player.name,
    }),
  );

/** @param {number} count */
async function othersOnline(count) {
  const others = [];
  /** @type {string | undefined} */
  let after;
  do {
    const page = await server.ask("online", { after, limit: Math.min(count + 2, PAGE) });
    others.push(...page.players.filter(({ name }) => name !== me.name));
    after = page.next;
  } while (after !== undefined && others.length <= count);
  return { shown: others.slice(0, count), more: others.length > count };
}

/** @param {AbortSignal} signal */
export async function onlineCard(signal) {
  const invitations = h("ul", { class: "lines" });
  const players = h("div");
  const hiding = h("p", { class: "faint small", hidden: true }, "You are hidden from this list.");
  let count = FIRST_SHOWN;
  const showMore = () => {
    count *= 4;
    return refresh();
  };
  async function load() {
    const { shown, more } = await othersOnline(count);
    fill(
      players,
      shown.length > 0
        ? h("ul", { class: "lines" }, shown.map(playerLine))
        : h("p", { class: "faint" }, "Nobody else is here."),
      more && button("Show more", showMore, { class: "link" }),
    );
    hiding.hidden = !(await server.ask("privacy")).hidden;
  }
  const refresh = paced(() => load().catch(tolerate("unavailable")), signal);
  const showInvitations = () => fill(invitations, receivedInvitations().map(invitationLine));
  invitationEvents.addEventListener("change", showInvitations, { signal });
  identityEvents.addEventListener("change", refresh, { signal });
  every(REFRESH_MS, refresh, signal);
  showInvitations();
  await load().catch(tolerate("unavailable"));
  const ways = h(
    "div",
    { class: "ways" },
    button("Invite by name…", () => askToInvite()),
    button("Privacy…", () => showPrivacy(refresh)),
  );
  return card("Who is online", h("div", { class: "stack" }, invitations, players, hiding, ways));
}
