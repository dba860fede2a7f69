// A sound or a notification, if the player allows it, for what they may not be looking at.

import { recall, remember } from "../client/saved.js";
import { openDialog, tick } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { gameLink, go, isOnScreen } from "../ui/routes.js";
import { gameInBrief } from "./calls.js";
import { awaitingMove, ownGameEvents } from "./own_games.js";

/** @type {AudioContext | undefined} */
let audio;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.15;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

/**
 * @param {string} title
 * @param {string} body
 * @param {string} link
 */
export function alertTo(title, body, link) {
  if (recall("sound")) chime();
  if (!recall("notification") || document.hasFocus()) return;
  try {
    const shown = new Notification(title, { body, tag: link });
    shown.onclick = () => {
      focus();
      go(link);
      shown.close();
    };
  } catch {
    // Chrome on Android grants the permission, yet shows them only for a service worker.
    chime();
  }
}

/** @type {Map<string, number>} The last turn of each game that has been dealt with. */
const alerted = new Map();

function alertToNewTurn() {
  const fresh = awaitingMove().filter(({ session, turn }) => alerted.get(session) !== turn);
  for (const { session, turn } of fresh) alerted.set(session, turn);
  const unseen = fresh.find(({ session }) => !document.hasFocus() || !isOnScreen(session));
  if (unseen) alertTo("Your turn", gameInBrief(unseen), gameLink(unseen));
}

/**
 * @param {string} name
 * @param {() => unknown} tryOut Gives false if the browser will not have it.
 */
function choice(name, tryOut) {
  const box = h("input", { type: "checkbox", checked: recall(name) !== undefined });
  box.addEventListener("change", async () => {
    if (box.checked && (await tryOut()) === false) box.checked = false;
    remember(name, box.checked ? "on" : undefined);
  });
  return box;
}

function askAboutAlerts() {
  const problem = h("p", { class: "problem", role: "alert" });
  const permit = async () => {
    const granted = (await window.Notification?.requestPermission()) === "granted";
    const why = isSecureContext ? "for this page" : "for a page without HTTPS";
    problem.textContent = granted ? "" : `Your browser does not allow notifications ${why}.`;
    return granted;
  };
  openDialog("Alerts", [
    h(
      "p",
      {},
      "For an invitation, an announcement, or a turn in a game that you are not looking at:",
    ),
    tick("Play a sound", choice("sound", chime)),
    tick("Show a notification", choice("notification", permit)),
    problem,
  ]);
}

export function alertsButton() {
  ownGameEvents.addEventListener("change", alertToNewTurn);
  return iconButton("bell", "Alerts", askAboutAlerts);
}
