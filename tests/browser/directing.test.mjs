// A director runs a tournament from the page, and its entrants see what is done.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import {
  HOSTILE,
  PHONE,
  assertFitsWidth,
  browserTest,
  button,
  confirm,
  gone,
  press,
  sees,
  sessionOf,
  submit,
  texts,
} from "./harness.mjs";

const SLOW = { total_seconds: 3000 };

const tournamentOf = (page) => page.url().match(/tournament\/(\w+)/)[1];
const progressIs = (page, text) => sees(page, "header [role=status]", text);
const gameOf = (page, name) => page.locator(".pairings li", { hasText: name });

async function direct(page, name, act) {
  // The dialog offers what suits the game as the page last saw it, which may be a moment ago.
  const dialog = page.getByRole("dialog");
  for (let tries = 0; tries < 300; ++tries) {
    await gameOf(page, name).getByRole("button").click();
    await dialog.waitFor();
    if ((await button(dialog, act).count()) > 0) break;
    await page.keyboard.press("Escape");
    await sleep(200);
  }
  await confirm(page, act);
}

async function enterResult(page, scores, act = "Enter the result…") {
  const [[name, score]] = Object.entries(scores);
  await direct(page, name, act);
  await submit(page, "Save", scores);
  await sees(page, ".acts li:first-child", `${name} ${score}`);
}

browserTest("a director runs an evening from creation to a knockout's final", async (scene) => {
  await scene.serve();
  const page = await scene.visit("tournaments");
  await press(page, "New tournament");
  await submit(page, "Create", {
    Title: "Club night",
    "Your name": "Director",
    Rounds: "2",
    "King-of-the-hill": "1",
    "Entering needs a code": true,
  });
  await press(page, "Invite entrants…");
  const link = await page.getByLabel("Link to the tournament").inputValue();
  await page.keyboard.press("Escape");
  const [tournament, code] = link.split("/").slice(-2);

  const { token } = await scene.player("Ann", "register");
  const ann = await scene.open(link, { token, ...PHONE });
  await press(ann, "Enter");
  await submit(ann, "Enter");
  const others = {};
  for (const name of ["Cyd", "Bob", HOSTILE]) {
    others[name] = await scene.player(name);
    await others[name].must("enter", { tournament, code });
  }
  const { Bob: bob } = others;
  await sees(page, "header", "4 entrants");
  assert.equal(await button(ann, "Announce…").count(), 0);

  // The round is held, so that its pairings can be changed.
  await press(page, "Draw round 1");
  await progressIs(ann, "Round 1 of 2, yet to start");
  const drawn = (await bob.must("pairings", { tournament })).pairings;
  assert.deepEqual(
    drawn.map(({ status }) => status),
    ["waiting", "waiting"],
  );
  const rival = drawn.find(({ names }) => names.includes("Ann")).names.find((it) => it !== "Ann");
  assert.notEqual(rival, "Bob");
  await press(page, "Swap players…");
  await submit(page, "Swap", { Swap: rival, With: "Bob" });
  await sees(ann, ".live-games > :nth-child(2)", "Ann v Bob");
  await press(page, "Start round 1");
  await sees(ann, ".status", "Your turn");

  // A pause stops her clock and her moves, and an announcement reaches her at the board.
  await direct(page, "Ann", "Pause");
  await sees(ann, ".ribbon", "Paused");
  assert.ok(await button(ann, "Pass").isDisabled());
  assert.doesNotMatch(await ann.title(), /Your turn/);
  await direct(page, "Ann", "Add time…");
  await submit(page, "Add", { Minutes: "10", For: "Ann" });
  await sees(ann, ".ribbon", "Ann was given 10 min more");
  await press(page, "Announce…");
  await submit(page, "Send", { Announcement: `Tea ${HOSTILE}` });
  await sees(ann, ".notice", `Director: Tea ${HOSTILE}`);
  await ann.reload();
  await sees(ann, ".notice", "Tea");
  await press(ann, "Dismiss");
  const { state } = await bob.must("state", { session: sessionOf(ann) });
  const seconds = Math.ceil(state.players[0].left_ms / 1000);
  assert.ok(seconds > 25 * 60);
  const standing = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  // Long enough for a running clock to show it.
  for (const end = Date.now() + 1500; Date.now() < end; await sleep(250))
    assert.equal(await ann.locator(".active .clock").textContent(), standing);
  await direct(page, "Ann", "Resume");
  await press(ann, "Pass");
  await submit(ann, "Pass");
  await bob.event("passed");
  await bob.must("resign", { session: state.session });
  await sees(ann, ".outcome", "You win");
  assert.deepEqual(await texts(ann, ".moves .deed"), ["passed", "resigned"]);
  await ann.getByRole("link", { name: "Standings" }).click();

  // The other game is played on a real board, and its scores are first entered the wrong way round.
  await enterResult(page, { Cyd: 300, [HOSTILE]: 410 });
  await progressIs(page, "Round 2 of 2, yet to start");
  await sees(ann, ".standings tbody tr:first-child", HOSTILE);
  await press(page, "Earlier round");
  await enterResult(page, { Cyd: 410, [HOSTILE]: 300 }, "Correct the result…");
  await sees(ann, ".standings tbody tr:first-child", "Cyd");
  await sees(ann, ".standings tbody tr:first-child .result.won", "1");
  await press(page, "Later round");
  await gameOf(page, /Ann.*Cyd|Cyd.*Ann/).waitFor();
  await assertFitsWidth(ann);

  await enterResult(page, { Ann: 450, Cyd: 440 });
  await enterResult(page, { Bob: 380, [HOSTILE]: 370 });
  await press(page, "Close round 2");
  await press(page, "Finish");
  await progressIs(ann, "Finished");
  assert.deepEqual(await texts(ann, ".standings tbody .name"), ["Ann", "Cyd", "Bob", HOSTILE]);
  await sees(ann, ".acts", `Tea ${HOSTILE}`);

  await press(page, "Start a knockout…");
  await submit(page, "Create", { "How many": "3" });
  await press(page, "Draw round 1");
  await sees(ann, ".bracket .own", "Ann");
  await assertFitsWidth(ann);
  await press(ann, "Confirm my place");
  await gone(ann, ".ribbon");
  await press(page, "Start the semi-finals");
  await sees(page, ".bracket", "To be decided");
  await bob.must("resign", { session: (await bob.event("started")).session });
  await sees(page, ".bracket .through", "Cyd");
  await button(page, "Start the final").waitFor();
  await enterResult(page, { Cyd: 401, Ann: 399 });
  await press(page, "Close the final");
  await press(page, "Finish");
  await progressIs(page, "Finished");
  assert.notEqual(tournamentOf(page), tournament);
  assert.deepEqual(await texts(page, ".bracket h3"), ["Semi-finals", "Final"]);
  assert.deepEqual(await texts(page, ".bracket .through .name"), ["Ann", "Cyd", "Cyd"]);
  assert.deepEqual(await texts(page, ".standings tbody .name"), ["Cyd", "Ann", "Bob"]);
  for (const each of [page, ann]) assert.equal(await each.locator("#hit").count(), 0);
});

browserTest("a second director, on a phone, admits a latecomer and gives a bye", async (scene) => {
  await scene.serve();
  const host = await scene.player("Host", "register");
  const deputy = await scene.player("Deputy", "register");
  const terms = { game: "monsters", format: "swiss", rounds: 3, hold: true, options: SLOW };
  const { tournament, code } = await host.must("organise", { ...terms, closed: true });
  for (const name of ["Ann", "Bob", "W".repeat(64)])
    await (await scene.player(name)).must("enter", { tournament, code });
  await host.must("start");
  const page = await scene.visit(`tournament/${tournament}`, { token: deputy.token, ...PHONE });
  await progressIs(page, "yet to start");
  await host.must("share", { with: "Deputy" });

  const late = await scene.visit(`tournament/${tournament}`);
  await press(late, "Enter late");
  await submit(late, "Ask", { "Your name": HOSTILE, "Entry code": code });
  await sees(late, ".ribbon", "You have asked for a place");
  await press(page, `Admit ${HOSTILE}`);
  await button(late, "Withdraw").waitFor();
  await press(page, "Give a bye…");
  await submit(page, "Save", { Who: "Bob", Worth: "A draw" });
  await gameOf(page, /Bob.*bye, worth ½/).waitFor();
  await press(page, "Add an entrant…");
  await submit(page, "Add", { Who: "bot:random" });
  await press(page, "Drop an entrant…");
  await submit(page, "Drop", { Who: "Ann" });
  await sees(page, ".standings tr", "Ann withdrew");
  await press(page, "Add an entrant…");
  await submit(page, "Add", { Who: "Ann" });
  await press(page, "Rounds…");
  await submit(page, "Save", { Rounds: "2" });
  await progressIs(page, "Round 1 of 2");
  await press(page, "Start round 1");
  await late.waitForURL(/game\//);
  const first = sessionOf(late);

  await press(page, "Pause all");
  await sees(late, ".ribbon", "Paused");
  await press(page, "Resume all");
  await gone(late, ".ribbon");
  await direct(page, HOSTILE, "Have it played again…");
  await submit(page, "Play it again");
  await late.waitForURL(({ hash }) => hash.includes("game/") && !hash.includes(first));
  await assertFitsWidth(page);
  assert.equal(await button(page, "Add a director…").count(), 0);
  assert.equal(await page.locator("#hit").count(), 0);

  await host.must("share", { with: "Deputy", off: true });
  await button(page, "Pause all").waitFor({ state: "hidden" });
  const { log } = await host.must("log", { tournament });
  assert.deepEqual(
    log.filter(({ by }) => by === "Deputy").map(({ act }) => act),
    ["admit", "bye", "admit", "withdraw", "admit", "plan", "start", "pause", "resume", "replay"],
  );
});

browserTest("each format is made on its own terms, and directed by keyboard", async (scene) => {
  await scene.serve();
  const host = await scene.player("Host", "register");
  const page = await scene.visit("", { token: host.token });
  async function create(values) {
    await page.goto(scene.server.link("tournaments"));
    await press(page, "New tournament");
    await submit(page, "Create", { Title: "Open", ...values });
    await sees(page, ".next-step", "more entrants");
    return host.must("standings", { tournament: tournamentOf(page) });
  }
  const league = await create({
    Game: "Monsters",
    Format: "Round robin",
    "Players in a game": 3,
    Clock: "Other…",
    "Minutes each": 0.5,
    "Seconds added": 2,
    "Hold each round": false,
    "Play each deal": true,
  });
  const { total_seconds, increment_seconds } = league.options;
  assert.deepEqual(
    [league.format, league.table, league.paired, league.hold, total_seconds, increment_seconds],
    ["round_robin", 3, true, false, 30, 2],
  );

  // What was typed for one format is not sent with another, which would refuse it.
  const cup = await create({ Rounds: 4, Format: "Knockout", "Games in a match": 3 });
  assert.deepEqual([cup.format, cup.games], ["knockout", 3]);
  await (await scene.player("Ann")).must("enter", { tournament: cup.tournament });
  await press(page, "Add an entrant…");
  await submit(page, "Add", { Who: "bot:greedy" });
  await button(page, "Draw round 1").press("Enter");
  await sees(page, "button:focus", "Start the final");
  await page.keyboard.press("Enter");
  await sees(page, ".pairings", "playing");
  await button(page, "Direct game 1").press("Enter");
  await sees(page, "button:focus", "Pause");
  await page.keyboard.press("Enter");
  await sees(page, ".pairings", "paused");
  await sees(page, "button:focus", "Direct…");
});
