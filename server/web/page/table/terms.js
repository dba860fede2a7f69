// The parts of a form that set a game's terms.

import { field, menu, numberField } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const OTHER = "Other…";

/** @type {Record<string, Protocol.Options>} */
const CLOCKS = {
  None: { total_seconds: 0 },
  "25 minutes each": { total_seconds: 1500, overtime_minutes: 10 },
  "10 minutes each": { total_seconds: 600, overtime_minutes: 2 },
  "3 minutes, +5 s a move": { total_seconds: 180, increment_seconds: 5 },
  "1 minute a move": { move_seconds: 60 },
  "1 day a move": { move_seconds: 86_400 },
  "3 days a move": { move_seconds: 3 * 86_400 },
};

/** @param {{usual?: string, needed?: boolean}} settings */
export function clockFields({ usual, needed = false } = {}) {
  const names = [...Object.keys(CLOCKS).slice(needed ? 1 : 0), OTHER];
  const clock = menu(
    names.map((name) => [name, name]),
    usual,
  );
  const any = { min: 0, step: "any", placeholder: "None" };
  const parts = [
    numberField("Minutes each", any),
    numberField("Seconds added a move", any),
    numberField("Minutes of overtime", { ...any, step: 1 }),
    numberField("Seconds at most a move", any),
  ];
  const show = () => parts.forEach(({ control }) => (control.hidden = clock.value !== OTHER));
  clock.addEventListener("change", show);
  show();
  function options() {
    if (clock.value !== OTHER) return CLOCKS[clock.value];
    const [minutes = 0, increment_seconds, overtime_minutes, move_seconds] = parts.map((part) =>
      part.value(),
    );
    if (!minutes && !move_seconds) throw new Error("give the minutes each, or the seconds a move");
    const total_seconds = Math.round(minutes * 60);
    return { total_seconds, increment_seconds, overtime_minutes, move_seconds };
  }
  return { controls: [field("Clock", clock), ...parts.map(({ control }) => control)], options };
}

/**
 * The options of whichever game is chosen, folded away.
 * @param {HTMLSelectElement} choice
 * @param {(name: string) => import("./game.js").Settings | undefined} settingsOf
 */
export function gameOptions(choice, settingsOf) {
  const fields = h("div", { class: "fields" });
  const control = h("details", {}, h("summary", {}, "The game's options"), fields);
  /** @type {import("./game.js").Settings | undefined} */
  let settings;
  const show = () => {
    settings = settingsOf(choice.value);
    fields.replaceChildren(...(settings?.controls ?? []));
    control.hidden = !settings?.controls.length;
  };
  choice.addEventListener("change", show);
  show();
  return { control, options: () => settings?.options() };
}
