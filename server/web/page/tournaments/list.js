import { server } from "../client/connection.js";
import { every, paced } from "../client/pacing.js";
import { button, fill, h } from "../ui/dom.js";
import { tournamentLink } from "../ui/routes.js";
import { setTitle } from "../ui/words.js";
import { askForNewTournament } from "./create.js";
import { aboutOf, progressOf, titleOf } from "./terms.js";

const REFRESH_MS = 3000;
const PAGE = 20;

/** @param {Protocol.Tournament} tournament */
function tournamentRow(tournament) {
  const link = h(
    "a",
    { href: tournamentLink(tournament.tournament) },
    h("bdi", { class: "who" }, titleOf(tournament)),
    h("span", { class: "what" }, aboutOf(tournament)),
    h(
      "span",
      { class: tournament.status === "ended" ? "action" : "action urgent" },
      progressOf(tournament),
    ),
  );
  return h("li", {}, link);
}

/** @type {import("../ui/routes.js").View} */
export async function tournamentsView(signal) {
  setTitle("Tournaments");
  const list = h("section", { class: "card" });
  let pages = 1;
  const showMore = () => {
    pages++;
    return refresh();
  };
  async function refresh() {
    const rows = [];
    /** @type {number | undefined} */
    let after;
    for (let page = 0; page === 0 || (page < pages && after !== undefined); page++) {
      const reply = await server.ask("tournaments", { limit: PAGE, after });
      rows.push(...reply.tournaments.map(tournamentRow));
      after = reply.next;
    }
    const none = h("p", { class: "faint" }, "There has been none yet.");
    fill(
      list,
      rows.length > 0 ? h("ul", { class: "rows" }, rows) : none,
      after !== undefined && button("Show more", showMore, { class: "link" }),
    );
  }
  await refresh();
  every(REFRESH_MS, paced(refresh, signal), signal);
  const create = button("New tournament", () => askForNewTournament(), { class: "primary" });
  return h("div", { class: "sheet" }, h("header", {}, h("h1", {}, "Tournaments"), create), list);
}
