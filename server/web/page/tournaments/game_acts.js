// What a director can do to one game.

import { askFor, field, menu, numberField, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { nameOf, namesOf, plainName } from "../ui/words.js";
import { isVoid } from "./terms.js";

/** @import { LiveTournament } from "./live.js" */
/** @typedef {(live: LiveTournament, game: Protocol.Pairing) => void} Action */

/** @param {Protocol.Pairing} game */
const isLive = ({ session, status }) => session !== undefined && status !== "ended";

/** @param {Protocol.Pairing} game */
const playersOf = ({ round, names }) =>
  h("p", { class: "wrapping" }, `Round ${round}: `, namesOf(names, " v "));

/**
 * A round that is drawn again gives its numbers to other games, perhaps while a dialog is open.
 * @param {LiveTournament} live
 * @param {Protocol.Pairing} game
 */
function numberOf(live, { number, entrants }) {
  const now = live.pairings.find((each) => each.number === number);
  if (String(now?.entrants) !== String(entrants))
    throw new Error("the pairings have changed. Close this, and choose the game again");
  return number;
}

/** @type {Action} */
function askForScores(live, game) {
  const { names, scores, forfeited } = game;
  const inputs = names.map((_, seat) =>
    h("input", { type: "number", required: true, value: scores?.[seat] }),
  );
  const ending = menu(
    [
      ["", "By the scores"],
      ...names.map(
        (name, seat) =>
          /** @type {[string, string]} */ ([`${seat}`, `${plainName(name)} forfeits`]),
      ),
      ["void", "Void: it counts for nobody"],
    ],
    isVoid(game) ? "void" : String(forfeited?.indexOf(true)),
  );
  const relax = () => inputs.forEach((input) => (input.required = ending.value === ""));
  ending.addEventListener("change", relax);
  relax();
  const body = [
    playersOf(game),
    h(
      "div",
      { class: "fields" },
      names.map((name, seat) => field(nameOf(name), inputs[seat])),
    ),
    field("Decided", ending),
    h(
      "p",
      { class: "faint" },
      isLive(game) && "This stops the game that is under way. ",
      "No rating changes.",
    ),
  ];
  askFor(scores ? "Correct the result" : "Enter the result", body, "Save", () =>
    live.act("score", {
      pairing: numberOf(live, game),
      scores: inputs.map(({ valueAsNumber }) => valueAsNumber || 0),
      forfeit: ending.value ? names[Number(ending.value)] : undefined,
      void: ending.value === "void" || undefined,
    }),
  );
}

/** @type {Action} */
function askForTime(live, game) {
  const minutes = numberField("Minutes", { value: 5, min: 0.1, step: "any", required: true });
  const whose = menu(
    ["", ...game.names].map((name) => [name, name ? plainName(name) : "Every player"]),
  );
  const body = [
    playersOf(game),
    h("div", { class: "fields" }, minutes.control, field("For", whose)),
  ];
  askFor("Add time", body, "Add", () =>
    live.act("add_time", {
      pairing: numberOf(live, game),
      seconds: Math.round((minutes.value() ?? 0) * 60),
      entrant: whose.value || undefined,
    }),
  );
}

/** @type {Action} */
function askToReplay(live, game) {
  const about = h("p", {}, "This game stops counting, and a new one takes its place.");
  askFor("Have it played again?", [playersOf(game), about], "Play it again", () =>
    live.act("replay", { pairing: numberOf(live, game) }),
  );
}

/** @type {Action} */
export function showGameActs(live, game) {
  const { status, scores, session } = game;
  const { status: stage, paused } = live.standings;
  /** @type {(command: "pause" | "resume") => Action} */
  const atOnce = (command) => () => live.act(command, { pairing: numberOf(live, game) });
  /** @type {[when: boolean, text: string, act: Action][]} */
  const acts = [
    [status === "waiting", "Keep it for a real board", atOnce("pause")],
    [status === "playing", "Pause", atOnce("pause")],
    [status === "paused" && !paused, "Resume", atOnce("resume")],
    [isLive(game), "Add time…", askForTime],
    [true, scores ? "Correct the result…" : "Enter the result…", askForScores],
    [stage === "playing" && Boolean(session ?? scores), "Have it played again…", askToReplay],
  ];
  const choose = (/** @type {Action} */ act) => () => {
    dialog.close();
    return act(live, game);
  };
  const buttons = acts.map(([when, text, act]) => when && button(text, choose(act)));
  const dialog = openDialog(`Game ${game.number}`, [
    playersOf(game),
    h("div", { class: "stack" }, buttons),
  ]);
}
