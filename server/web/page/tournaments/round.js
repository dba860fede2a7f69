// The pairings of one round: the latest, until another is chosen.

import { button, classes, fill, h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { gameLink } from "../ui/routes.js";
import { nameOf } from "../ui/words.js";
import { showGameActs } from "./game_acts.js";
import { isVoid, pointsText, roundName } from "./terms.js";

/** @import { LiveTournament } from "./live.js" */

const FIRST_SHOWN = 16;

/**
 * @param {Protocol.Pairing} game
 * @param {boolean} over Whether the tournament is.
 */
function noteOn(game, over) {
  const { names, status, worth = 1, entered, replays, points, forfeited } = game;
  if (names.length === 1) return worth > 0 ? `bye, worth ${pointsText(worth)}` : "bye";
  if (!points && (over || status === "ended")) return "no result";
  if (status !== "ended") return replays ? `${status} again` : status;
  return [
    isVoid(game) ? "void" : forfeited?.includes(true) && "forfeit",
    entered && "director's result",
    replays && "replayed",
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {LiveTournament} live
 * @param {Protocol.Pairing} game
 */
function gameLine(live, game) {
  const { number, names, entrants, scores, points = [], session } = game;
  const { director, you, status } = live.standings;
  const seats = names.map((name, seat) =>
    h(
      "span",
      { class: classes("seat", points[seat] > Math.min(...points) && "through") },
      nameOf(name),
      h("span", {}, scores?.[seat]),
    ),
  );
  const note = h("span", { class: "what" }, noteOn(game, status === "ended"));
  const direct = () => showGameActs(live, live.pairings.find((it) => it.number === number) ?? game);
  return h(
    "li",
    { class: you !== undefined && entrants.includes(you) && "own" },
    h("span", { class: "at" }, number),
    h(
      session ? "a" : "div",
      { href: session && gameLink({ session }) },
      h("span", {}, seats),
      note,
    ),
    director &&
      names.length > 1 &&
      (status !== "ended" || scores) &&
      button("Direct…", direct, {
        "aria-label": `Direct game ${number}`,
        "data-key": `direct ${number}`,
      }),
  );
}

/** @param {LiveTournament} live */
export function roundCard(live) {
  /** @type {number | undefined} */
  let chosen;
  let count = FIRST_SHOWN;
  const current = () => {
    const { round, awaiting, next_round } = live.standings;
    return awaiting === "start" ? (next_round ?? round) : round;
  };
  const step = (/** @type {number} */ by) => () => {
    const round = (chosen ?? current()) + by;
    chosen = round === current() ? undefined : round;
    render();
  };
  const showMore = () => {
    count *= 4;
    render();
  };
  const title = h("span");
  const earlier = iconButton("back", "Earlier round", step(-1));
  const later = iconButton("forward", "Later round", step(1));
  const search = h("input", {
    type: "search",
    placeholder: "Find a player",
    "aria-label": "Find a player",
    oninput: render,
  });
  const body = h("div");
  const element = h(
    "section",
    { class: "card pairings", "aria-label": "Pairings" },
    h("h2", {}, title, earlier, later),
    search,
    body,
  );

  function render() {
    const { pairings, standings } = live;
    const round = chosen ?? current();
    const all = pairings.filter((game) => game.round === round);
    search.hidden = all.length <= FIRST_SHOWN;
    const sought = search.hidden ? "" : search.value.trim().toLowerCase();
    const games = all.filter(({ names }) => names.some((it) => it.toLowerCase().includes(sought)));
    element.hidden = pairings.length === 0;
    title.textContent = `Pairings: ${roundName(standings, round).toLowerCase()}`;
    earlier.disabled = round <= 1;
    later.disabled = !pairings.some((game) => game.round > round);
    fill(
      body,
      h(
        "ul",
        { class: "lines" },
        games.slice(0, count).map((game) => gameLine(live, game)),
      ),
      games.length > count && button("Show more", showMore, { class: "link" }),
    );
  }
  return { element, render };
}
