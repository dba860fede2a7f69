import { askToRegister } from "../account/account.js";
import { me } from "../account/identity.js";
import { catalogue } from "../client/catalogue.js";
import { server } from "../client/connection.js";
import { gameNamed } from "../games/games.js";
import { gameOptions } from "../table/terms.js";
import { askFor, field, menu, numberField, tick } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { go } from "../ui/routes.js";
import { gameTitle } from "../ui/words.js";
import { deadlineField, gamesField } from "./fields.js";
import { arenaLink } from "./terms.js";

export function askForNewArena() {
  if (!me.registered) return askToRegister("An arena's organiser needs a registered name.");
  const title = h("input", { required: true, autocomplete: "off" });
  const game = menu([...catalogue.keys()].map((name) => [name, gameTitle(name)]));
  const table = numberField("Seats in a game", { value: 2, min: 2, max: 8 });
  const seconds = numberField("Seconds a move", { value: 10, min: 0.1, step: "any" });
  const memory = numberField("Memory, in MB", { value: 512 });
  const games = gamesField();
  const deadline = deadlineField("Entries close (if ever)");
  const closed = h("input", { type: "checkbox" });

  // As between strangers, and so with no hints.
  const own = gameOptions(game, (name) => gameNamed(name)?.settings?.({ hints: false }));

  const body = h(
    "div",
    { class: "fields" },
    field("Title", title),
    field("Game", game),
    [table, seconds, memory, games, deadline].map(({ control }) => control),
    tick("Handing in needs a code", closed),
  );
  askFor("New arena", [body, own.control], "Create", async () => {
    const { arena } = await server.change("arena_create", {
      name: title.value.trim(),
      game: game.value,
      options: { ...own.options(), move_seconds: seconds.value() },
      table: table.value(),
      memory_mb: memory.value(),
      games: games.value(),
      closes_ms: deadline.value(),
      closed: closed.checked,
    });
    go(arenaLink(arena));
  });
}
