// Makes the attack that kills most of the others' monsters, or else places one at random.
import { createInterface } from "node:readline";

/**
 * @typedef {{name: string, seat: number, y: number, x: number}} Monster
 * @typedef {{seat: number, free: number, monsters: Monster[], players: {reserve: number}[]}} State
 */

/** @type {(state: State, attacker: Monster) => number} */
const victims = (state, { y, x }) =>
  state.monsters.filter(
    (other) => other.seat !== state.seat && Math.abs(other.y - y) + Math.abs(other.x - x) === 1,
  ).length;

/** @param {State} state */
function choose(state) {
  const [best] = state.monsters
    .filter((monster) => monster.seat === state.seat)
    .sort((one, other) => victims(state, other) - victims(state, one));
  if (best && victims(state, best) > 0) return { cmd: "attack", name: best.name };
  return { cmd: state.players[state.seat].reserve > 0 && state.free > 0 ? "place" : "pass" };
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.event === "turn") console.log(JSON.stringify(choose(message.state)));
}
