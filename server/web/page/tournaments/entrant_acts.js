// What a director can do about who plays, and whom.

import { botsOf } from "../client/catalogue.js";
import { askFor, field, menu } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plainName } from "../ui/words.js";

/** @import { LiveTournament } from "./live.js" */

/**
 * Of those who have not withdrawn, with nobody chosen at first.
 * @param {LiveTournament} live
 */
function entrantMenu({ standings: { standings } }) {
  const names = standings.filter(({ withdrawn }) => !withdrawn).map(({ name }) => name);
  const choice = menu(
    ["", ...names.sort(new Intl.Collator().compare)].map((name) => [name, plainName(name)]),
  );
  choice.required = true;
  return choice;
}

/** @param {LiveTournament} live */
export function askToAdd(live) {
  const { game, status, standings } = live.standings;
  const name = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
  const named = field("Their name: a place is kept until they enter", name);
  const who = menu([["", "Someone by name"]]);
  /** @type {(title: string, names: string[]) => HTMLElement[]} */
  const group = (title, names) =>
    names.length === 0
      ? []
      : [
          h(
            "optgroup",
            { label: title },
            names.map((value) => h("option", { value }, plainName(value))),
          ),
        ];
  const gone = standings
    .filter(({ withdrawn, absent }) => withdrawn || absent)
    .map((it) => it.name);
  const bots = botsOf({ name: game }).map((bot) => `bot:${bot}`);
  who.append(...group("Bring back", gone), ...group("A built-in bot", bots));
  who.addEventListener("change", () => (named.hidden = name.disabled = who.value !== ""));
  const add = () =>
    who.selectedIndex > gone.length
      ? live.act(status === "waiting" ? "enter" : "admit", { bot: who.value.slice("bot:".length) })
      : live.act("admit", { entrant: who.value || name.value.trim() });
  askFor("Add an entrant", [field("Who", who), named], "Add", add, { until: live.phase });
}

/** @param {LiveTournament} live */
export function askToRemove(live) {
  const who = entrantMenu(live);
  const about = h(
    "p",
    {},
    "They are withdrawn. Any games that they have left are forfeited, but not rated.",
  );
  const withdraw = () => live.act("withdraw", { name: who.value });
  askFor("Drop an entrant", [about, field("Who", who)], "Drop", withdraw, {
    until: live.phase,
  });
}

/** @param {LiveTournament} live */
export function askToSwap(live) {
  const [one, other] = [entrantMenu(live), entrantMenu(live)];
  const body = [
    h(
      "p",
      {},
      `They change places in round ${live.standings.next_round}. Two at one table change seats.`,
    ),
    h("div", { class: "fields" }, field("Swap", one), field("With", other)),
  ];
  const swap = () => live.act("swap", { entrant: one.value, with: other.value });
  askFor("Swap players", body, "Swap", swap, { until: live.phase });
}

/** @param {LiveTournament} live */
export function askForBye(live) {
  const who = entrantMenu(live);
  const { format, next_round } = live.standings;
  const isSwiss = format === "swiss";
  const worth = menu(
    [
      ["1", "A win"],
      ["0.5", "A draw"],
      ["0", "Nothing"],
    ],
    isSwiss ? "1" : "0",
  );
  if (isSwiss) worth.append(h("option", { value: "off" }, "Take their bye back"));
  const then = isSwiss ? "the others are paired again" : "their game is put off";
  const body = [
    h("p", {}, `They sit out round ${next_round}, and ${then}.`),
    h("div", { class: "fields" }, field("Who", who), field("Worth", worth)),
  ];
  const give = () => {
    const terms = worth.value === "off" ? { off: true } : { points: Number(worth.value) };
    return live.act("bye", { entrant: who.value, ...terms });
  };
  askFor("Give a bye", body, "Save", give, { until: live.phase });
}
