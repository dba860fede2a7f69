// A knockout's matches, round beside round, as far as the final.

import { classes, h } from "../ui/dom.js";
import { nameOf } from "../ui/words.js";
import { pointsText, roundName } from "./terms.js";

/** @typedef {NonNullable<Protocol.ReplyStandings["bracket"]>[number]} Match */

/** A round with more is left to the list of pairings. */
const MOST_MATCHES = 32;

/**
 * @param {Match} match
 * @param {number} side
 * @param {number | undefined} you
 */
function sideOf({ names, entrants, seeds, points, winner }, side, you) {
  const isDecided = winner !== undefined;
  return h(
    "p",
    {
      class: classes(
        isDecided && (side === winner ? "through" : "faint"),
        entrants[side] === you && "own",
      ),
    },
    h("span", { class: "seed", title: "Seed" }, seeds[side]),
    nameOf(names[side]),
    side === winner && h("span", { class: "unseen" }, " wins "),
    names.length > 1 && h("b", {}, pointsText(points[side])),
  );
}

/** @param {string} text */
const vacancy = (text) => h("p", { class: "faint" }, h("span", { class: "seed" }), text);

/** @param {Protocol.ReplyStandings} tournament */
export function bracketOf(tournament) {
  const { bracket = [], rounds, you } = tournament;
  const matches = new Map(bracket.map((each) => [`${each.round}/${each.match}`, each]));

  /** @type {(round: number, index: number) => HTMLElement[]} */
  function sides(round, index) {
    const match = matches.get(`${round}/${index}`);
    if (match)
      return [0, 1].map((side) =>
        side < match.names.length ? sideOf(match, side, you) : vacancy("Bye"),
      );
    return [0, 1].map((side) => {
      const {
        names = [],
        seeds = [],
        winner,
      } = matches.get(`${round - 1}/${index * 2 + side}`) ?? {};
      if (winner === undefined) return vacancy("To be decided");
      return h("p", {}, h("span", { class: "seed" }, seeds[winner]), nameOf(names[winner]));
    });
  }

  /** @param {number} round */
  function column(round) {
    const boxes = Array.from({ length: 2 ** (rounds - round) }, (_, index) =>
      h("li", {}, h("div", { class: "match" }, sides(round, index))),
    );
    return h("div", {}, h("h3", {}, roundName(tournament, round)), h("ol", {}, boxes));
  }

  return Array.from({ length: rounds }, (_, index) => index + 1)
    .filter((round) => 2 ** (rounds - round) <= MOST_MATCHES)
    .map(column);
}
