// The invitations that await the player's answer, whatever is on the screen.

import { identityEvents, me } from "../account/identity.js";
import { server, tolerate } from "../client/connection.js";
import { paced } from "../client/pacing.js";
import { gameNamed } from "../games/games.js";
import { alertTo } from "../turns/alerts.js";
import { askFor, field, menu, openDialog, tick } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { post } from "../ui/notices.js";
import { gameLink, go } from "../ui/routes.js";
import { clockTerms, gameTitle, nameOf, timeOfDay } from "../ui/words.js";

/** As the one who declines would say it. */
export const EXCUSES = {
  busy: "Not just now",
  game: "Not this game",
  clock: "Not with this clock",
  rated: "Not if it is rated, or unrated",
  options: "Not with these options",
};

/** @type {Map<string, {invitation: Protocol.Invitation, over: AbortController}>} By session. */
const received = new Map();

/** Tells of each "change". */
export const invitationEvents = new EventTarget();

export const receivedInvitations = () => [...received.values()].map((each) => each.invitation);

/** @param {Protocol.Invitation} invitation */
export const termsOfInvitation = ({ game, options, rated }) =>
  [
    gameTitle(game),
    rated ? "rated" : "unrated",
    clockTerms(options) || "no clock",
    ...(gameNamed(game)?.terms?.(options) ?? []),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Protocol.Invitation} invitation */
const wishOf = ({ from, game, rematch_of }) => [
  nameOf(from),
  rematch_of ? " offers you a rematch" : ` invites you to ${gameTitle(game)}`,
];

/** @param {Protocol.Invitation} invitation */
export async function accept({ session }) {
  const { state } = await server.change("accept", { session });
  go(gameLink(state));
}

/** @param {Protocol.Invitation} invitation */
export function askToDecline({ session, from }) {
  const excuse = menu([["", "No reason"], ...Object.entries(EXCUSES)]);
  const block = h("input", { type: "checkbox" });
  const body = [
    field("Tell them why", excuse),
    tick(h("span", {}, "Block ", h("bdi", {}, from), " from inviting me again"), block),
  ];
  askFor("Decline the invitation", body, "Decline", async () => {
    const reason = /** @type {Protocol.RequestDecline["reason"]} */ (excuse.value || undefined);
    await server
      .change("decline", { session, reason })
      .catch(tolerate("no_invitation", "game_over"));
    if (block.checked) await server.change("block", { name: from });
  });
}

/** @param {Protocol.Invitation} invitation */
export function showInvitation(invitation) {
  const { session, registered, names, expires_ms } = invitation;
  const decline = () => {
    dialog.close();
    askToDecline(invitation);
  };
  const body = [
    h("p", { class: "wrapping" }, wishOf(invitation), registered ? "." : ", as a guest."),
    h("p", {}, termsOfInvitation(invitation), names[0] === me.name && " · you have the first seat"),
    h("p", { class: "faint" }, `It is open until ${timeOfDay(expires_ms)}.`),
    h(
      "div",
      { class: "buttons" },
      button("Decline…", decline),
      button("Accept", () => accept(invitation), { class: "primary", autofocus: true }),
    ),
  ];
  const dialog = openDialog("An invitation", body, { until: received.get(session)?.over.signal });
}

/** @param {Protocol.Invitation} invitation */
function receive(invitation) {
  const over = new AbortController();
  received.set(invitation.session, { invitation, over });
  const words = h("span", {}, wishOf(invitation), ". ");
  const answer = button("Answer…", () => showInvitation(invitation), { class: "link" });
  post([words, answer], { until: over.signal });
  alertTo("An invitation", words.textContent ?? "", "#/");
}

export function followInvitations() {
  const refresh = paced(async () => {
    const reply = await server.ask("invitations").catch(tolerate("unavailable"));
    if (!reply) return;
    for (const [session, { over }] of received) {
      if (reply.received.some((each) => each.session === session)) continue;
      received.delete(session);
      over.abort();
    }
    for (const each of reply.received) if (!received.has(each.session)) receive(each);
    invitationEvents.dispatchEvent(new Event("change"));
  });
  for (const name of /** @type {const} */ (["ready", "invited", "invitation_ended"]))
    server.on(name, refresh);
  identityEvents.addEventListener("change", refresh);
}
