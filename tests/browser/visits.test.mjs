// Getting in, coming back, and what other people can make the page show.

import assert from "node:assert/strict";
import { HOSTILE, browserTest, confirm, press, RACKS, sees, sitDown } from "./harness.mjs";

browserTest(
  "a reload and a restart return to the game, and a move made meanwhile arrives",
  async (scene) => {
    await scene.serve();
    const { page, rival, session } = await sitDown(scene, RACKS);
    await page.keyboard.type("eat\n");
    await rival.must("pass", { turn: (await rival.event("turn")).turn });
    await page.reload();
    await sees(page, ".status", "Your turn");

    rival.socket.destroy();
    await scene.server.kill();
    await sees(page, "#offline", "Trying again");
    await page.locator("[data-square=K8]").click();
    await page.keyboard.type("s\n");
    await scene.server.start();
    await sees(page, ".move", "EATS");
    assert.equal(await page.locator("#offline").textContent(), "");
    const { events } = await scene.client().must("history", { session });
    assert.deepEqual(
      events.flatMap(({ words }) => words ?? []),
      ["EAT", "EATS"],
    );
  },
);

browserTest(
  "a closed server asks for its key, and a private game is joined by its link",
  async (scene) => {
    await scene.serve("--access-key", "sesame");
    const enter = async (page, key) => {
      await page.getByLabel("Access key").fill(key);
      await confirm(page, "Enter");
    };
    const host = await scene.visit();
    await enter(host, "wrong");
    await sees(host, ".problem", "not this server's access key");
    await enter(host, "sesame");
    await press(host.getByRole("region", { name: "Scrabble" }), "Invite a friend");
    const link = await host.getByLabel("Invitation link").inputValue();

    const friend = await scene.visit(link.split("#/")[1].replace(/\/\w+$/, ""));
    await enter(friend, "sesame");
    await sees(friend, "main", "is private");
    await friend.goto(link);
    await press(friend, "Take a seat");
    await sees(host, ".status", "Your turn");
    await sees(friend, ".status", "is to move");
  },
);

browserTest("a hostile name is text in the lobby, games, standings and ratings", async (scene) => {
  await scene.serve();
  const [villain, other] = [scene.client(), scene.client()];
  await villain.must("register", { name: HOSTILE });
  await other.must("register", { name: "Other" });
  const { tournament } = await villain.must("organise", {
    game: "monsters",
    name: HOSTILE,
    size: 2,
    options: { move_seconds: 3000 },
  });
  await villain.must("enter", { tournament });
  const page = await scene.visit("tournaments");
  const showsIt = async (selector) => {
    await sees(page, selector, HOSTILE);
    assert.equal(await page.locator("#hit, main img").count(), 0);
  };
  await showsIt(".rows");
  await page.locator(".rows a").click();
  await showsIt(".standings");

  await other.must("enter", { tournament });
  await showsIt(".live-games");
  await page.goto(scene.server.link());
  await showsIt(".rows");
  await page.getByRole("link", { name: "Watch" }).click();
  await showsIt(".scoreboard");
  const { session } = await villain.event("started");
  const { state } = await villain.must("state", { session });
  await (state.to_move === state.seat ? villain : other).must("place", { session, name: HOSTILE });
  await showsIt(".deed");
  await other.must("resign", { session });
  await showsIt(".outcome");

  await page.getByRole("link", { name: "Standings" }).click();
  await sees(page, "[role=status]", "Finished");
  await showsIt(".leader");
  assert.deepEqual(await page.locator(".standings .result").allTextContents(), ["1", "0"]);
  await page.goto(scene.server.link("ratings/monsters"));
  await page.getByRole("link", { name: HOSTILE }).click();
  await page.getByRole("img", { name: "Rating after each game" }).waitFor();
  await showsIt("h1");
});

browserTest("a registered player enters a tournament and is taken to the game", async (scene) => {
  await scene.serve();
  const { tournament } = await scene.client().must("organise", {
    game: "scrabble",
    bots: ["greedy"],
    size: 2,
    options: { move_seconds: 3000 },
  });
  const page = await scene.visit(`tournament/${tournament}`);
  await page.getByTitle("Your name").click();
  await page.getByLabel("Name", { exact: true }).fill("Entrant");
  await page.getByLabel("Register it").check();
  await confirm(page, "Save");
  await sees(page, "dialog", "Your name is registered");
  await page.keyboard.press("Escape");
  await press(page, "Enter");
  await confirm(page, "Enter");
  await sees(page, ".status", "Your turn");
  await sees(page, ".player.active", "Entrant");
  assert.match(await page.locator(".terms").textContent(), /rated.*no hints/);
});

browserTest("a player who is signed out or banned is told why", async (scene) => {
  const admin_token = "0123456789abcdef";
  await scene.serve("--admin-token", admin_token);
  const [operator, player] = [scene.client(), scene.client()];
  const { token } = await player.must("register", { name: "Eve" });
  const page = await scene.visit();
  await sees(page, ".account", "guest");
  const comeBackAsEve = async () => {
    await page.evaluate((saved) => localStorage.setItem("gridhall.token", saved), token);
    await page.reload();
  };
  await comeBackAsEve();
  await sees(page, ".account", "Eve");

  await operator.must("admin_ban", { admin_token, player: "Eve", reason: "spam" });
  await sees(page, "dialog", "An operator has banned this player");
  await confirm(page, "Go on as a guest");
  await sees(page, ".account", "guest");

  await comeBackAsEve();
  await sees(page, "dialog", "spam");
  await confirm(page, "Sign out");
  await sees(page, ".account", "guest");
});
