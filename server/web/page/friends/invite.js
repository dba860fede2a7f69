// Asking someone by name for a game.

import { introduction } from "../account/account.js";
import { me } from "../account/identity.js";
import { server } from "../client/connection.js";
import { gameNamed, offeredGames } from "../games/games.js";
import { privacy } from "../table/start.js";
import { clockFields, gameOptions } from "../table/terms.js";
import { askFor, field, menu, tick } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameLink, go } from "../ui/routes.js";
import { gameTitle } from "../ui/words.js";

/** @param {{name: string, registered: boolean}} [player] If it is known whom. */
export function askToInvite(player) {
  const name = h("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    value: player?.name,
  });
  const forTwo = offeredGames().filter(
    ({ fewestSeats = 2, mostSeats }) => fewestSeats <= 2 && mostSeats >= 2,
  );
  const game = menu(forTwo.map((each) => [each.name, gameTitle(each.name)]));
  game.autofocus = player !== undefined;
  const first = menu([
    ["random", "At random"],
    ["me", "You"],
    ["them", "They"],
  ]);
  const clock = clockFields({ usual: "25 minutes each" });
  const own = gameOptions(game, (chosen) => gameNamed(chosen)?.settings?.({ hints: false }));
  const mayRate = me.registered && player?.registered !== false;
  const rated = h("input", { type: "checkbox", disabled: !mayRate });
  rated.addEventListener("change", () => {
    first.disabled = rated.checked;
    if (rated.checked) first.value = "random";
  });
  const unlisted = privacy();
  const self = introduction();
  const body = h(
    "div",
    { class: "fields" },
    field("Whom", name),
    field("Game", game),
    field("First to move", first),
    clock.controls,
    tick(
      mayRate
        ? "Rated: no hints, and chance decides who is first"
        : "Rated, if you both register your names",
      rated,
    ),
    unlisted.control,
    self.control,
  );
  askFor("Invite to a game", [body, own.control], "Invite", async () => {
    const options = {
      ...gameNamed(game.value)?.options.create,
      ...own.options(),
      ...clock.options(),
      private: unlisted.box.checked,
    };
    await self.save();
    const { state } = await server.change("invite", {
      name: name.value.trim(),
      game: game.value,
      options,
      rated: rated.checked,
      first: /** @type {Protocol.RequestInvite["first"]} */ (first.value),
    });
    go(gameLink(state));
  });
}
