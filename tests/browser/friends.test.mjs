// People find each other by name, with no link passed between them.

import assert from "node:assert/strict";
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

async function arrive(scene, name, device) {
  const client = await scene.player(name, "register");
  client.socket.destroy();
  return scene.visit("", { token: client.token, ...device });
}

const answer = (page) => press(page.locator("#notices"), "Answer…");

browserTest("two friends meet by invitation, call a game off and have a rematch", async (scene) => {
  await scene.serve();
  const friend = await arrive(scene, HOSTILE, PHONE);
  await sees(friend, "main", "Nobody else is here");
  const ann = await arrive(scene, "Ann");
  await press(ann, `Invite ${HOSTILE}`);
  await submit(ann, "Invite", { Game: "Scrabble", Rated: true });
  await sees(ann, ".seats", `${HOSTILE}invited`);
  await sees(friend, ".lobby .lines", "Scrabble · rated · 25 min each");
  await assertFitsWidth(friend);
  await answer(friend);
  await confirm(friend, "Accept");
  for (const page of [ann, friend]) await sees(page, ".moves", "None yet");
  const seats = await texts(ann, ".scoreboard .name");
  await gone(friend, ".notice");
  const first = sessionOf(ann);

  const offerToStop = async () => {
    await press(ann, "Call it off…");
    await submit(ann, "Offer");
  };
  await offerToStop();
  await press(friend, "Play on");
  await sees(ann, ".ribbon", `${HOSTILE} wants to play on`);
  await offerToStop();
  await press(friend, "Agree");
  for (const page of [ann, friend])
    await sees(page, ".outcome", /No result.*agreed to call it off/);
  assert.deepEqual((await scene.client().must("player", { name: "Ann" })).games, []);

  await press(friend, "Play again");
  await sees(ann, ".notice", `${HOSTILE} offers you a rematch`);
  await press(ann, "Play again");
  await gone(ann, ".outcome");
  await gone(friend, ".outcome");
  assert.deepEqual(await texts(ann, ".scoreboard .name"), seats.toReversed());
  assert.equal(sessionOf(friend), sessionOf(ann));
  assert.notEqual(sessionOf(ann), first);
  await gone(ann, ".notice");
  for (const page of [ann, friend]) assert.equal(await page.locator("#hit").count(), 0);
});

browserTest(
  "invitations are withdrawn, declined and blocked, and a player hides",
  async (scene) => {
    await scene.serve();
    const bob = await scene.player("Bob", "register");
    const ann = await arrive(scene, "Ann");
    const inviteBob = async () => {
      await press(ann, "Invite by name…");
      await submit(ann, "Invite", { Whom: "bob", Game: "Monsters" });
      return bob.event("invited");
    };
    await inviteBob();
    await press(ann, "Withdraw the invitation");
    assert.equal((await bob.event("invitation_ended")).reason, "cancelled");
    await bob.must("decline", { session: (await inviteBob()).session, reason: "clock" });
    await sees(ann, "main", "Bob declined the invitation: “Not with this clock.”");

    // One that is withdrawn takes its dialog with it, and one that stands outlasts a reload.
    const invite = () => bob.must("invite", { name: "Ann", game: "scrabble" });
    const { session } = await invite();
    await answer(ann);
    await bob.must("uninvite", { session });
    await gone(ann, "dialog");
    await invite();
    await ann.goto(scene.server.link());
    await ann.reload();
    await answer(ann);
    await confirm(ann, "Decline…");
    await submit(ann, "Decline", { "Tell them": "Not just now", Block: true });
    await gone(ann, ".notice");

    const online = async () => (await bob.must("online")).players.map(({ name }) => name);
    assert.deepEqual(await online(), ["Ann", "Bob"]);
    await press(ann, "Privacy…");
    await press(ann, "Unblock Bob");
    await button(ann, "Unblock Bob").waitFor({ state: "hidden" });
    await ann.getByLabel("Hide me").check();
    await ann.getByText("You are hidden").waitFor();
    assert.deepEqual(await online(), ["Bob"]);
  },
);
