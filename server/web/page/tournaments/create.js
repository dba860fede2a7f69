// The form for a new tournament.

import { introduction } from "../account/account.js";
import { catalogue } from "../client/catalogue.js";
import { server } from "../client/connection.js";
import { gameNamed } from "../games/games.js";
import { clockFields, gameOptions } from "../table/terms.js";
import { askFor, field, menu, numberField, tick } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { go, tournamentLink } from "../ui/routes.js";
import { clockTerms, gameTitle, label } from "../ui/words.js";
import { titleOf } from "./terms.js";

/** @type {Record<string, string>} */
const FORMATS = {
  swiss: "Pairs by standing with no rematch, until any king-of-the-hill rounds.",
  round_robin: "Everyone plays everyone.",
  knockout: "The winner of each match goes on, until one is left.",
  gauntlet: "The first to enter plays each of the others.",
};
const MOST_EARLIER = 50;

/** @param {boolean} [checked] */
const box = (checked) => h("input", { type: "checkbox", checked });

/**
 * @param {{control: HTMLElement}} part
 * @param {boolean} shown If not, it is neither checked nor sent.
 */
function offer({ control }, shown) {
  control.hidden = !shown;
  for (const input of control.querySelectorAll("input")) input.disabled = !shown;
}

/**
 * The format, and the fields that depend on it.
 * @param {Protocol.Tournament[]} earlier Those that can seed a knockout.
 */
function formatFields(earlier) {
  const format = menu(Object.keys(FORMATS).map((name) => [name, label(name)]));
  const about = h("p", { class: "faint small whole" });
  const seeding = menu([
    ["rating", "By rating"],
    ["entry", "In order of entry"],
  ]);
  for (const each of earlier)
    seeding.append(h("option", { value: each.tournament }, `As in ${titleOf(each)}`));
  const seeds = { control: field("Seeding", seeding) };
  const rounds = numberField("Rounds", { placeholder: "Automatic" });
  const hill = hillField();
  const times = numberField("Times to go through", { value: 1 });
  const games = gamesField();
  const top = numberField("Enter its best at once", { min: 2, placeholder: "Nobody" });
  const table = numberField("Players in a game", { value: 2, min: 2, max: 8 });
  function show() {
    const [isSwiss, isKnockout] = [format.value === "swiss", format.value === "knockout"];
    about.textContent = FORMATS[format.value];
    for (const part of [rounds, hill]) offer(part, isSwiss);
    for (const part of [games, seeds]) offer(part, isKnockout);
    offer(top, isKnockout && seeding.selectedIndex > 1);
    offer(times, !isSwiss && !isKnockout);
    offer(table, !isKnockout);
  }
  for (const choice of [format, seeding]) choice.addEventListener("change", show);
  show();
  const valueOf = (/** @type {typeof top} */ part) =>
    part.control.hidden ? undefined : part.value();
  return {
    choice: field("Format", format),
    controls: [about, ...[rounds, hill, times, games, seeds, top, table].map((it) => it.control)],
    fields: () => ({
      format: /** @type {Protocol.RequestOrganise["format"]} */ (format.value),
      rounds: valueOf(rounds) ?? valueOf(times),
      king_of_the_hill: valueOf(hill),
      games: valueOf(games),
      seeding: seeds.control.hidden ? undefined : seeding.value,
      top: valueOf(top),
      table: valueOf(table),
    }),
  };
}

const gamesField = () => numberField("Games in a match", { value: 1 });

/** @param {number} [value] */
export const hillField = (value) =>
  numberField("King-of-the-hill rounds", {
    min: 0,
    value: value || undefined,
    placeholder: "None",
    title: "The last rounds, which pair first with second, third with fourth, and so on",
  });

/** @param {HTMLInputElement} hold */
export const holdTick = (hold) => tick("Hold each round until I start it", hold);

/** @param {import("../client/connection.js").Fields<"organise">} fields */
async function organise(fields) {
  const { tournament } = await server.change("organise", fields);
  go(tournamentLink(tournament));
}

export async function askForNewTournament() {
  const { tournaments } = await server.ask("tournaments", { limit: MOST_EARLIER });
  const title = h("input", { required: true, autocomplete: "off" });
  const game = menu([...catalogue.keys()].map((name) => [name, gameTitle(name)]));
  const format = formatFields(tournaments.filter(({ status }) => status === "ended"));
  const clock = clockFields({ needed: true });
  const own = gameOptions(game, (name) => gameNamed(name)?.settings?.({ hints: false }));
  const size = numberField("Start once this many are in", { min: 2, placeholder: "When I say" });
  const [hold, closed, paired] = [box(true), box(), box()];
  const self = introduction();
  const body = h(
    "div",
    { class: "fields" },
    h("div", { class: !self.control && "whole" }, field("Title", title)),
    self.control,
    field("Game", game),
    format.choice,
    format.controls,
    clock.controls,
    size.control,
    holdTick(hold),
    tick("Entering needs a code", closed),
    tick("Play each deal from each seat, unrated", paired),
  );
  askFor("New tournament", [body, own.control], "Create", async () => {
    const options = { ...own.options(), ...clock.options() };
    await self.save();
    await organise({
      name: title.value.trim(),
      game: game.value,
      options,
      ...format.fields(),
      size: size.value(),
      hold: hold.checked,
      closed: closed.checked,
      paired: paired.checked,
    });
  });
}

/**
 * A knockout among the best of an ended tournament, on the same terms.
 * @param {Protocol.ReplyStandings} earlier
 */
export function askForPlayOff(earlier) {
  const { tournament: seeding, game, options, standings } = earlier;
  const most = standings.filter(({ withdrawn }) => !withdrawn).length;
  const title = h("input", { required: true, value: `${titleOf(earlier)}: knockout` });
  const top = numberField("How many of the best", {
    value: most >= 8 ? 4 : 2,
    min: 2,
    max: most,
    required: true,
  });
  const games = gamesField();
  const hold = box(earlier.hold);
  const body = [
    h(
      "p",
      {},
      `They are entered at once, and seeded by these standings. The clock is the same: ${clockTerms(options)}.`,
    ),
    field("Title", title),
    h("div", { class: "fields" }, top.control, games.control),
    holdTick(hold),
  ];
  askFor("Start a knockout", body, "Create", () =>
    organise({
      name: title.value.trim(),
      game,
      options,
      format: "knockout",
      seeding,
      top: top.value(),
      games: games.value(),
      hold: hold.checked,
      closed: true,
    }),
  );
}
