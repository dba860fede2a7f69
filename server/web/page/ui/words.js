// How names, numbers and the server's terms are shown.

import { h } from "./dom.js";

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} term Such as `round_robin`. */
export const label = (term) => capitalised(term.replaceAll("_", " "));

/** @type {Map<string, string>} By name, as the server gives them. */
export const gameTitles = new Map();

/** @param {string} name */
export const gameTitle = (name) => label(gameTitles.get(name) ?? name);

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

/** @param {Protocol.Tally} tally */
export const record = ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`;

/** @param {string | null} name For where there can be only text. */
export const plainName = (name) =>
  name?.startsWith("bot:") ? `${capitalised(name.slice(4))} (bot)` : (name ?? "an open seat");

/**
 * In isolation, so that a right-to-left name cannot reorder its neighbours.
 * @param {string | null} name
 */
export function nameOf(name) {
  if (name === null || name === "(open)") return h("span", { class: "name faint" }, "Open seat");
  // Only the server's own bots can have this prefix.
  if (!name.startsWith("bot:")) return h("bdi", { class: "name" }, name);
  return h(
    "span",
    { class: "name" },
    capitalised(name.slice(4)),
    " ",
    h("span", { class: "tag" }, "bot"),
  );
}

/**
 * @param {(string | null)[]} names
 * @param {string} separator
 */
export const namesOf = (names, separator) =>
  names.flatMap((name, index) => [
    index > 0 && h("span", { class: "faint" }, separator),
    nameOf(name),
  ]);

const SEAT_HUES = [250, 35, 155, 310, 85, 200, 355, 125];
const GOLDEN_ANGLE = 137.5;

/** @param {number} seat */
export const seatColour = (seat) =>
  `oklch(0.65 0.155 ${SEAT_HUES[seat] ?? (seat * GOLDEN_ANGLE) % 360})`;

/** @param {number} seat */
export const seatDot = (seat) => h("span", { class: "dot", style: { "--seat": seatColour(seat) } });

/** @param {number} place */
export function ordinal(place) {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(place);
  return place + ({ one: "st", two: "nd", few: "rd" }[/** @type {string} */ (kind)] ?? "th");
}

/** @param {number} seconds */
export function duration(seconds) {
  const [days, hours, minutes] = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60].map(
    Math.floor,
  );
  const rest = +(seconds % 60).toFixed(3);
  return [
    days && counted(days, "day"),
    hours && counted(hours, "hour"),
    minutes && `${minutes} min`,
    rest && `${rest} s`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} ms With the date, unless it is today's. */
export function timeOfDay(ms) {
  const moment = new Date(ms);
  const isToday = moment.toDateString() === new Date().toDateString();
  const date = isToday ? {} : /** @type {const} */ ({ day: "numeric", month: "short" });
  return moment.toLocaleString(undefined, { ...date, hour: "numeric", minute: "2-digit" });
}

/** @param {Protocol.Options} options */
export const clockTerms = ({ move_seconds, total_seconds, increment_seconds, overtime_minutes }) =>
  [
    move_seconds && `${duration(move_seconds)} a move`,
    total_seconds && `${duration(total_seconds)} each`,
    increment_seconds && `+${duration(increment_seconds)} a move`,
    overtime_minutes && `${duration(overtime_minutes * 60)} overtime`,
  ]
    .filter(Boolean)
    .join(", ");

const title = { view: "", turns: 0 };

function showTitle() {
  const call = title.turns > 1 ? `Your turn (${title.turns})` : title.turns > 0 && "Your turn";
  document.title = [call, title.view, "Gridhall"].filter(Boolean).join(" · ");
}

export function setTitle(view = "") {
  title.view = view;
  showTitle();
}

/** @param {number} turns How many games await the player's move. */
export function setTurnsInTitle(turns) {
  title.turns = turns;
  showTitle();
}
