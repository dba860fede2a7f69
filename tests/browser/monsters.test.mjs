import assert from "node:assert/strict";
import { browserTest, button, confirm, press, sees } from "./harness.mjs";

browserTest("placing and attacking by click and by keyboard, then the replay", async (scene) => {
  await scene.serve();
  const side = 5;
  const rival = scene.client();
  const options = { mode: "turns", height: side, width: side, deployed: 0, reserve: 2 };
  const { session } = await rival.must("create", {
    game: "monsters",
    seats: ["me", "open"],
    options,
  });
  const page = await scene.visit(`game/${session}`);
  await press(page, "Take a seat");
  await rival.event("turn");
  await rival.must("place", { name: "Prey", y: 1, x: 2 });
  await sees(page, ".status", "Your turn");

  const canvas = page.locator("canvas");
  await canvas.click();
  const { y, x } = await rival.event("placed").then(() => rival.event("placed"));
  assert.deepEqual([y, x], [2, 2]);
  await rival.must("place", { y: 2, x: 3 });
  await sees(page, ".status", /^Your turn\. .*choose it to score 2/);
  await page.keyboard.press("ArrowUp");
  await sees(page, ".status", "Your turn. Prey");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.equal((await rival.event("attacked")).killed.length, 2);

  await rival.must("resign");
  await sees(page, ".outcome", "You win");
  assert.deepEqual(await page.locator(".score").allTextContents(), ["0", "2"]);
  await page.keyboard.press("Home");
  assert.deepEqual(await page.locator(".score").allTextContents(), ["0", "0"]);
});

browserTest("a resignation out of turn is replayed with no turn to retry", async (scene) => {
  await scene.serve();
  const [mover, quitter] = [scene.client(), scene.client()];
  const terms = { game: "monsters", seats: ["me", "open"], options: { mode: "turns" } };
  const { session } = await mover.must("create", terms);
  await quitter.must("hello", { name: "Quitter" });
  await quitter.must("join", { session });
  await quitter.must("resign");
  const page = await scene.visit(`game/${session}`);
  await press(page, "Previous turn");
  assert.equal(await page.locator(".status").textContent(), "During turn 1: Quitter resigned");
  assert.ok(await button(page, "Retry from this turn").isDisabled());
});

browserTest("the point for a tie is explained, and comes only at the end", async (scene) => {
  await scene.serve();
  const { session } = await scene.client().must("create", {
    game: "monsters",
    seats: ["bot:random", "bot:greedy"],
    options: { mode: "turns", fair: true, position: "a.b 2/2 0/0" },
  });
  const page = await scene.visit(`game/${session}`);
  await sees(page, ".outcome", /greedy.* gets a point for the tie/i);
  assert.deepEqual(await page.locator(".score").allTextContents(), ["2", "3"]);
  await press(page, "Previous turn");
  assert.deepEqual(await page.locator(".score").allTextContents(), ["2", "2"]);

  await page.goto(scene.server.link("ratings/monsters/fair"));
  await sees(page, "main [aria-current]", "Monsters, fair");
});

browserTest("a large open grid pans and zooms, and shows others' moves", async (scene) => {
  await scene.serve();
  const page = await scene.visit();
  await press(page, "Open grid…");
  for (const side of ["Width", "Height"]) await page.getByLabel(side).fill("1001");
  await confirm(page, "Start");
  await sees(page, ".status", "Choose a free spot");
  const other = scene.client();
  await other.must("join", { session: page.url().split("/").at(-1) });
  await other.must("place", { name: "Middle", y: 500, x: 500 });
  await sees(page, ".move", "Middle");

  const box = await page.locator("canvas").boundingBox();
  const [middleX, middleY] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(middleX, middleY);
  await sees(page, ".status", "Middle");
  const dragAndPlace = async () => {
    await page.mouse.move(middleX + 130, middleY);
    await page.mouse.down();
    await page.mouse.move(middleX, middleY, { steps: 2 });
    await page.mouse.up();
    await page.mouse.click(middleX, middleY);
    return (await other.event("placed")).x;
  };
  await other.event("placed");
  const first = await dragAndPlace();
  assert.ok(first > 500);
  await press(page, "Zoom out");
  assert.ok((await dragAndPlace()) - first > first - 500);
});

browserTest("one click plays a bot, and the lobby leads back to the game", async (scene) => {
  await scene.serve();
  const page = await scene.visit();
  await press(page.getByRole("region", { name: "Monsters" }), "Play a bot");
  await press(page, "Place at random");
  await sees(page, ".move", "bot");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("link", { name: "Your turn" }).click();
  await sees(page, ".scoreboard", "10 to place");
  await sees(page, ".rules", "a tie goes to whoever moved later");
  assert.match(await page.title(), /^Your turn/);
});
