import { accountButton } from "./account/account.js";
import { keepSignedIn } from "./account/door.js";
import { identityEvents, me } from "./account/identity.js";
import { arenaView } from "./arenas/arena.js";
import { arenaBotView } from "./arenas/bot.js";
import { arenaGameView } from "./arenas/game.js";
import { arenasView, offerArenas } from "./arenas/list.js";
import { Refusal, server } from "./client/connection.js";
import { followInvitations } from "./friends/invitations.js";
import { loadGames, loadStyles } from "./games/games.js";
import { lobbyView } from "./lobby/lobby.js";
import { leaderboardView } from "./ratings/leaderboard.js";
import { playerView } from "./ratings/player.js";
import { openView } from "./records/open.js";
import { sessionView } from "./session/session.js";
import { followAnnouncements } from "./tournaments/announcements.js";
import { tournamentsView } from "./tournaments/list.js";
import { tournamentView } from "./tournaments/tournament.js";
import { alertsButton } from "./turns/alerts.js";
import { callStrip } from "./turns/calls.js";
import { followOwnGames, forgetOwnGames } from "./turns/own_games.js";
import { h } from "./ui/dom.js";
import { notify } from "./ui/notices.js";
import { dropEchoes } from "./ui/presses.js";
import { inWords } from "./ui/refusals.js";
import { themeButton } from "./ui/theme.js";
import { setTitle } from "./ui/words.js";

/** @type {Map<string, [view: import("./ui/routes.js").View, section: string]>} */
const VIEWS = new Map([
  ["", [lobbyView, "#/"]],
  ["game", [sessionView, "#/"]],
  ["open", [openView, "#/"]],
  ["tournaments", [tournamentsView, "#/tournaments"]],
  ["tournament", [tournamentView, "#/tournaments"]],
  ["arenas", [arenasView, "#/arenas"]],
  ["arena", [arenaView, "#/arenas"]],
  ["arena-bot", [arenaBotView, "#/arenas"]],
  ["arena-game", [arenaGameView, "#/arenas"]],
  ["ratings", [leaderboardView, "#/ratings"]],
  ["player", [playerView, "#/ratings"]],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
let showing = new AbortController();

/** @param {unknown} error */
function failureView(error) {
  const back = h("a", { class: "button primary", href: "#/" }, "Back to the lobby");
  return h(
    "section",
    { class: "card alone" },
    h("h1", {}, "That did not open"),
    h("p", {}, inWords(error)),
    back,
  );
}

async function showView() {
  showing.abort();
  const { signal } = (showing = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) {
    if (!dialog.classList.contains("insistent")) dialog.close();
  }
  // The old view stays in sight until the new one is ready, but it has stopped.
  main.inert = true;
  setTitle();
  const [name = "", ...parts] = location.hash.split("/").slice(1);
  const [view, section] = VIEWS.get(name) ?? [lobbyView, "#/"];
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
  }
  const open = async () => view(signal, ...parts.map(decodeURIComponent));
  const element = await open().catch(failureView);
  if (signal.aborted) return;
  main.replaceChildren(element);
  main.inert = false;
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

function followConnection() {
  let reason = "";
  const show = () => {
    const kept = server.sending ? " What you did is sent when it is back." : "";
    offline.textContent = server.cutOff
      ? `${reason || "No connection to the server."} Trying again…${kept}`
      : "";
  };
  server.on("refused", (error) => notify((reason = inWords(new Refusal(error)))));
  server.on(
    "closing",
    ({ message }) => (reason = /stop/.test(message) ? "The server has stopped." : ""),
  );
  server.on("ready", () => (reason = ""));
  server.on("link", show);
  server.on("lost", show);
  addEventListener("beforeunload", (event) => server.sending && event.preventDefault());
  server.start();
}

// So that any control can simply await its request.
addEventListener("unhandledrejection", (event) => {
  notify(inWords(event.reason));
  if (event.reason instanceof Refusal) event.preventDefault();
});

document.querySelector(".masthead")?.append(alertsButton(), themeButton(), accountButton());
main.before(callStrip());
dropEchoes();
keepSignedIn();
followOwnGames();
followInvitations();
followAnnouncements();
followConnection();
await Promise.all([loadGames(), loadStyles(), offerArenas()]);
server.on("ready", loadGames);
server.on("ready", offerArenas);

let { token } = me;
identityEvents.addEventListener("change", () => {
  if (token === me.token) return;
  token = me.token;
  forgetOwnGames();
  showView();
});
addEventListener("hashchange", showView);
showView();
