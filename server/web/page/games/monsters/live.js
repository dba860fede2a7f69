// A game under way in turns, or an open grid at any time.

import {
  invitation,
  pass,
  resignButton,
  rulesButton,
  standingBy,
  tableLayout,
} from "../../table/layout.js";
import { isMove, liveMoves } from "../../table/moves.js";
import { isPlaying } from "../../table/result.js";
import { outcomeCard } from "../../table/outcome.js";
import { liveScoreboard } from "../../table/scoreboard.js";
import { openDialog } from "../../ui/dialog.js";
import { button, card, fill, h } from "../../ui/dom.js";
import { counted, nameOf } from "../../ui/words.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { followOpenGrid } from "./open_grid.js";
import { rulesOf } from "./rules.js";

/** @import { Feed } from "./grid.js" */

const CONFIRM = matchMedia("(pointer: coarse)").matches ? "tap it again" : "choose it";

class MonstersTable {
  #status = h("p", { class: "status", role: "status" });
  #actions = h("div", { class: "actions" });
  #outcome = h("div");
  #hasLeft = false;
  #shownTurn = 0;

  /**
   * @param {Feed} feed
   * @param {AbortSignal} signal
   */
  constructor(feed, signal) {
    const { state } = (this.feed = feed);
    this.open = !feed.hasTurns;
    this.signal = signal;
    this.field = new Field(new Grid(state), signal);
    this.field.listenToKeys(signal);
    this.field.addEventListener("aimed", () => this.#advise());
    this.field.addEventListener("chosen", () => this.#act());
    const own = state.monsters.find((monster) => monster.seat === state.seat);
    if (own) this.field.reveal(own);
    this.element = tableLayout(feed, {
      players: [liveScoreboard(feed, signal), this.#outcome],
      board: this.field.element,
      controls: h("div", { class: "controls" }, this.#status, this.#actions),
      cards: [card("How to play", rulesOf(state.options)), liveMoves(feed, signal)],
    });
    feed.drive(() => this.#update(), signal);
  }

  get #mayMove() {
    return this.open ? isPlaying(this.feed.state) : this.feed.mayMove;
  }

  get #hasReserve() {
    const { players, seat } = this.feed.state;
    return seat !== null && players[seat].reserve !== 0;
  }

  #update() {
    const { state, events } = this.feed;
    const { field } = this;
    if (!this.open) field.grid = new Grid(state, state.monsters);
    if (this.#shownTurn !== state.turn) field.forgetTap();
    this.#shownTurn = state.turn;
    field.marks.seat = state.seat;
    field.marks.latest = events.findLast(isMove);
    field.marks.mayPlace =
      this.#mayMove && this.#hasReserve && state.options.placement !== "random";
    field.repaint();
    fill(this.#outcome, state.status === "ended" && outcomeCard(this.feed));
    fill(this.#actions, state.status === "playing" && this.#buttons());
    this.#advise();
  }

  #buttons() {
    const { feed, field } = this;
    const { state } = feed;
    const invite =
      this.open &&
      button("Invite", () => openDialog("Invite others to this grid", invitation(state)));
    if (!isPlaying(state))
      return [
        rulesButton(feed),
        invite,
        this.open && button("Join this grid", () => feed.join(), { class: "primary" }),
      ];
    const isFull = field.grid.monsters.size === (state.height - 2) * (state.width - 2);
    const leave = () => {
      this.#hasLeft = true;
      return feed.leave();
    };
    return [
      this.open ? button("Leave", leave) : resignButton(feed),
      rulesButton(feed),
      invite,
      !this.open &&
        button("Pass", () => pass(feed), {
          disabled: !this.#mayMove || (this.#hasReserve && !isFull),
        }),
      button("Place at random", () => this.#placeAtRandom(), {
        disabled: !this.#mayMove || !this.#hasReserve || isFull,
        "data-repeats": this.open,
      }),
    ];
  }

  #advise() {
    const { state } = this.feed;
    const { grid, marks } = this.field;
    const monster = marks.aim && grid.at(marks.aim);
    // The pointer may rest on any spot, so every kind of advice begins with this.
    const prompt = this.#mayMove && !this.open && "Your turn. ";
    this.#status.dataset.tone = this.#mayMove ? "prompt" : "";
    if (this.feed.sending) {
      fill(this.#status, standingBy(this.feed));
    } else if (monster && monster.seat === state.seat && this.#mayMove) {
      const victims = grid.victimsOf(monster);
      const own = victims.filter((victim) => victim.seat === state.seat).length;
      const effect = `${CONFIRM} to score ${victims.length - own}${own > 0 ? ` and lose ${own} of your own` : ""}.`;
      fill(
        this.#status,
        prompt,
        h("bdi", {}, monster.name),
        ": ",
        victims.length > 0 ? effect : "nothing is in its reach.",
      );
    } else if (monster) {
      fill(
        this.#status,
        prompt,
        h("bdi", {}, monster.name),
        " of ",
        nameOf(state.players[monster.seat]?.name ?? "a newcomer"),
        `, with ${counted(monster.score, "kill")}.`,
      );
    } else if (!this.#mayMove) {
      const watching = this.#hasLeft
        ? "You have left. Your monsters and score are kept, if you join again."
        : "You are watching.";
      fill(
        this.#status,
        this.open && state.status === "playing" ? watching : standingBy(this.feed),
      );
    } else {
      const advice = marks.mayPlace
        ? "Choose a free spot to place, or your monster to attack."
        : this.#hasReserve
          ? "Place at random, or choose your monster to attack."
          : "Choose your monster to attack, or pass.";
      fill(
        this.#status,
        prompt,
        marks.aim && marks.mayPlace ? `Row ${marks.aim.y}, column ${marks.aim.x} is free.` : advice,
      );
    }
  }

  #act() {
    const { grid, marks } = this.field;
    if (!marks.aim || !this.#mayMove) return undefined;
    const monster = grid.at(marks.aim);
    if (!monster) return marks.mayPlace && this.feed.move("place", { ...marks.aim });
    return monster.seat === marks.seat && this.feed.move("attack", { name: monster.name });
  }

  async #placeAtRandom() {
    await this.feed.move("place", {});
    const placed = this.feed.events
      .filter((event) => event.event === "placed")
      .findLast(({ seat }) => seat === this.feed.state.seat);
    if (placed) this.field.reveal(placed);
  }
}

/** @type {(feed: Feed, signal: AbortSignal) => HTMLElement} */
export function monstersTable(feed, signal) {
  const table = new MonstersTable(feed, signal);
  if (table.open) followOpenGrid(feed, table.field, signal);
  return table.element;
}
