// Entering, asking for a late place, and withdrawing.

import { introduction } from "../account/account.js";
import { me } from "../account/identity.js";
import { askFor, field } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";

/** @import { LiveTournament } from "./live.js" */

/**
 * @param {LiveTournament} live
 * @param {string} [knownCode]
 */
function askToEnter(live, knownCode) {
  const { status, closed, code: ownCode } = live.standings;
  const late = status === "playing";
  const code = h("input", { required: true, autocomplete: "off", value: ownCode ?? knownCode });
  const name = introduction();
  const body = [
    late && h("p", {}, "It has started, so a director has to admit you."),
    h("p", {}, "Keep this page open, and it takes you to each of your games."),
    name.control,
    closed && field("Entry code", code),
  ];
  const send = async () => {
    await name.save();
    await live.act("enter", { code: code.value.trim() || undefined, late: late || undefined });
  };
  const [title, verb] = late ? ["Ask for a place", "Ask"] : ["Enter the tournament", "Enter"];
  askFor(title, body, verb, send, { until: live.phase });
}

/** @param {LiveTournament} live */
function askToWithdraw(live) {
  const about = h("p", {}, "Any games that you have left are forfeited.");
  askFor("Withdraw?", about, "Withdraw", () => live.act("withdraw", {}), { until: live.phase });
}

/**
 * @param {LiveTournament} live
 * @param {string} [code] From the link that led here.
 */
export function entryButton(live, code) {
  const { status, standings, you, applicants = [], director, format, round } = live.standings;
  if (status === "ended") return null;
  if (standings.some(({ entrant, withdrawn }) => entrant === you && !withdrawn))
    return button("Withdraw", () => askToWithdraw(live));
  if (applicants.includes(me.name))
    return button("Stop asking for a place", () => live.act("withdraw", {}));
  if (format === "knockout" && round > 0 && you === undefined) return null;
  const text = status === "waiting" ? "Enter" : you === undefined ? "Enter late" : "Come back";
  return button(text, () => askToEnter(live, code), { class: !director && "primary" });
}

/**
 * What the player should know of their own place.
 * @param {LiveTournament} live
 */
export function entryNote(live) {
  const { status, standings, you, applicants = [] } = live.standings;
  if (applicants.includes(me.name)) return "You have asked for a place. A director will answer.";
  const own = standings.find(({ entrant }) => entrant === you);
  if (!own?.drafted || own.withdrawn || !me.registered || status === "ended") return undefined;
  return [
    h("span", {}, "A director put you in, so your games are unrated until you confirm."),
    button("Confirm my place", () => live.act("enter", {})),
  ];
}
