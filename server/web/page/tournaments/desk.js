// What a director can do to the whole tournament, with the next step first.

import { me } from "../account/identity.js";
import { askFor, copyable, field, menu, numberField, openDialog, shareable } from "../ui/dialog.js";
import { button, card, fill, h } from "../ui/dom.js";
import { tournamentLink } from "../ui/routes.js";
import { counted, nameOf } from "../ui/words.js";
import { askForPlayOff, hillField, holdTick } from "./create.js";
import { askForBye, askToAdd, askToRemove, askToSwap } from "./entrant_acts.js";
import { roundName } from "./terms.js";

/** @import { LiveTournament } from "./live.js" */
/** @typedef {(live: LiveTournament) => void} Action */

const LONGEST_ANNOUNCEMENT = 500;

/** @type {Action} */
function showLink({ id, standings: { code } }) {
  openDialog("Invite entrants", [
    h("p", {}, `Whoever opens this link can enter${code ? ", as it holds the entry code" : ""}.`),
    shareable("Link to the tournament", tournamentLink(id, code)),
    code && field("Entry code", copyable("Entry code", code)),
  ]);
}

/** @type {Action} */
function askToAnnounce(live) {
  const text = h("input", { required: true, maxlength: LONGEST_ANNOUNCEMENT, autocomplete: "off" });
  const about = h("p", {}, "Entrants see it at once, even in a game. It stays in the log.");
  askFor("Announce", [about, field("Announcement", text)], "Send", () =>
    live.act("announce", { text: text.value.trim() }),
  );
}

/** @type {Action} */
function askForPlan(live) {
  const before = live.standings;
  const hold = h("input", { type: "checkbox", checked: before.hold });
  const rounds = numberField("Rounds", { value: before.rounds || undefined });
  const hill = hillField(before.king_of_the_hill);
  const body = [
    holdTick(hold),
    before.format === "swiss" && h("div", { class: "fields" }, rounds.control, hill.control),
  ];
  const ifChanged = (now = 0, was = 0) => (now === was ? undefined : now);
  askFor("Rounds", body, "Save", async () => {
    const plan = {
      rounds: ifChanged(rounds.value() ?? before.rounds, before.rounds),
      king_of_the_hill: ifChanged(hill.value(), before.king_of_the_hill),
    };
    // The plan goes first, since letting go of the hold starts the next round.
    if (Object.values(plan).some((value) => value !== undefined)) await live.act("plan", plan);
    if (hold.checked !== live.standings.hold) await live.act("hold", { off: !hold.checked });
  });
}

/** @type {Action} */
function askToShare(live) {
  const name = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
  const about = h(
    "p",
    {},
    "A registered player or an entrant. They can do all that you can, except choose directors.",
  );
  askFor("Add a director", [about, field("Their name", name)], "Add", () =>
    live.act("share", { with: name.value.trim() }),
  );
}

/** @type {Action} */
function askToStop(live) {
  const isPlaying = live.standings.status === "playing";
  const how = menu([
    ["finish", "Finish: the results so far decide it"],
    ["cancel", "Cancel: games under way stop, unrated"],
  ]);
  const body = [h("p", {}, "This cannot be undone."), isPlaying && field("How", how)];
  const stop = () => live.act(isPlaying && how.value === "finish" ? "finish" : "cancel", {});
  askFor("End the tournament now?", body, "End it", stop, { until: live.phase });
}

/**
 * @param {LiveTournament} live
 * @returns {[advice: string, verb?: string, act?: Action]}
 */
function nextStep({ standings, pairings }) {
  const { status, entrants, table, hold, paused, awaiting, next_round: round = 0 } = standings;
  if (status === "ended") {
    const advice = "It is over. A result can still be corrected, among the pairings.";
    const hasSequel = standings.format !== "knockout" && standings.round > 0;
    return hasSequel
      ? [advice, "Start a knockout…", (it) => askForPlayOff(it.standings)]
      : [advice];
  }
  if (paused) return ["Every clock stands still.", "Resume all", (it) => it.act("resume", {})];
  if (status === "waiting") {
    if (entrants < table)
      return [`It needs ${counted(table - entrants, "more entrant")}. Invite them, or add a bot.`];
    const advice = hold
      ? "Drawing closes the entries. No game starts until you have seen the pairings."
      : "The games start at once.";
    return [advice, hold ? "Draw round 1" : "Start", (it) => it.act("start", {})];
  }
  if (awaiting === "finish")
    return [
      "Every game is played. Check the results first.",
      "Finish",
      (it) => it.act("finish", {}),
    ];
  if (awaiting === "start") {
    const name = roundName(standings, round)
      .replace(/^(?!Round)/, "the ")
      .toLowerCase();
    // With the round's number, two directors who press at once start only one.
    const start = (/** @type {LiveTournament} */ it) => it.act("start", { round });
    return pairings.some((game) => game.round === round && game.status !== "ended")
      ? ["Check the pairings first.", `Start ${name}`, start]
      : ["Every result of this round has been entered.", `Close ${name}`, start];
  }
  const games = pairings.filter((game) => ["playing", "paused"].includes(game.status)).length;
  const then = hold ? "Then it waits for you." : "Then it goes on by itself.";
  return [`${counted(games, "game")} under way. ${then}`];
}

/**
 * Those who wait for a director's word, and the other directors.
 * @param {LiveTournament} live
 */
function people(live) {
  const { applicants = [], standings, directors, organiser } = live.standings;
  /** @type {(name: string, note: string, ...acts: [string, () => unknown][]) => HTMLElement} */
  const line = (name, note, ...acts) =>
    h(
      "li",
      {},
      h("div", {}, nameOf(name), h("span", { class: "what" }, note)),
      acts.map(([verb, act]) =>
        button(verb, act, { "aria-label": `${verb} ${name}`, "data-key": `${verb} ${name}` }),
      ),
    );
  const admit = (/** @type {string} */ entrant) => () => live.act("admit", { entrant });
  const absent = standings.filter((each) => each.absent && !each.withdrawn);
  return [
    ...applicants.map((name) =>
      line(
        name,
        "asks for a place",
        ["Admit", admit(name)],
        ["Refuse", () => live.act("withdraw", { name })],
      ),
    ),
    ...absent.map(({ name }) => line(name, "is absent", ["Bring back", admit(name)])),
    ...directors
      .filter((name) => name !== me.name)
      .map((name) =>
        organiser
          ? line(name, "also directs", [
              "Dismiss",
              () => live.act("share", { with: name, off: true }),
            ])
          : line(name, "also directs"),
      ),
  ];
}

/** @param {LiveTournament} live */
function tools(live) {
  const { status, format, paused, organiser, entrants, round, next_round } = live.standings;
  /** @type {[when: unknown, text: string, act: Action][]} */
  const all = [
    [status === "playing" && !paused, "Pause all", () => live.act("pause", {})],
    [true, "Announce…", askToAnnounce],
    [format !== "knockout" || round === 0, "Invite entrants…", showLink],
    [true, "Add an entrant…", askToAdd],
    [entrants > 0, "Drop an entrant…", askToRemove],
    [next_round, "Swap players…", askToSwap],
    [next_round && format !== "knockout", "Give a bye…", askForBye],
    [true, "Rounds…", askForPlan],
    [organiser, "Add a director…", askToShare],
    [true, "End now…", askToStop],
  ];
  return all.filter(([when]) => when).map(([, text, act]) => button(text, () => act(live)));
}

/** @param {LiveTournament} live */
export function deskCard(live) {
  // Each part is filled by itself, so that news in one takes no button from under a finger.
  const advice = h("p", { "aria-live": "polite" });
  const step = h("div");
  const waiting = h("ul", { class: "lines" });
  const ways = h("div", { class: "ways" });
  function render() {
    const [text, verb, act] = nextStep(live);
    const isOpen = live.standings.status !== "ended";
    fill(advice, text);
    fill(step, act && button(verb, () => act(live), { class: "primary", "data-key": "step" }));
    fill(waiting, isOpen && people(live));
    fill(ways, isOpen && tools(live));
  }
  const next = h("div", { class: "next-step" }, advice, step);
  return { element: card("Directing", h("div", { class: "stack" }, next, waiting, ways)), render };
}
