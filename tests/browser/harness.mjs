// One Chromium for a file of tests, and a fresh server and browser profile for each test.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Network } from "./network.mjs";
import { Server, TcpClient } from "./server.mjs";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const SKIPPED = 77;
const FEW_WORDS =
  "an as at ate eat eats eh en er fa for ha he in is it no oe of on or so tea the to";

/** The first can open with EAT, and go on to EATS. */
export const RACKS = "EATSVVW/HHIIOOU";
/** Were it taken for HTML, it would make an element `#hit`. */
export const HOSTILE = `<img src=x onerror="document.title='hit'"><b id="hit">&amp;`;
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

// The shell has no windows to build, and so opens a profile in a third of the time.
const executablePath = ["chromium-headless-shell", "chromium"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
if (!executablePath) {
  console.log("Skipped: there is no chromium on PATH.");
  process.exit(SKIPPED);
}

let browser;
let unfinished = 0;

/** What one test has set up. */
class Scene {
  #folder = mkdtempSync(join(tmpdir(), "gridhall-"));
  #contexts = [];
  #clients = [];
  #undo = [];
  /** Uncaught exceptions and breaches of the content security policy. */
  faults = [];

  path(name) {
    return join(this.#folder, name);
  }

  file(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
    return this.path(name);
  }

  /** Has something be done when the test is over, the latest first. */
  afterwards(step) {
    this.#undo.unshift(step);
  }

  /** The first is the one that is visited. It keeps its games on disk unless given a store. */
  async serve(...settings) {
    const words = this.file("words.txt", FEW_WORDS.replaceAll(" ", "\n"));
    const data = settings.includes("--store") ? [] : ["--data", join(this.#folder, "data")];
    const server = new Server([...data, "--words", words, ...settings]);
    this.server ??= server;
    this.afterwards(() => server.kill());
    await server.start();
    return server;
  }

  /** From now on, visits go through a network that the test can cut. */
  async useNetwork() {
    const network = (this.network = await Network.to(this.server));
    this.afterwards(() => network.close());
    return network;
  }

  client(server = this.server) {
    this.#clients.push(new TcpClient(server));
    return this.#clients.at(-1);
  }

  /** A client with this name, as a guest's or by `register`. */
  async player(name, how = "hello") {
    const client = this.client();
    client.token = (await client.must(how, { name })).token;
    return client;
  }

  /** As someone new, or with `token` as that player. */
  visit(route, options) {
    return this.open((this.network ?? this.server).link(route), options);
  }

  async open(link, { token, ...device } = {}) {
    const localStorage = token ? [{ name: "gridhall.token", value: token }] : [];
    const storageState = {
      cookies: [],
      origins: token ? [{ origin: new URL(link).origin, localStorage }] : [],
    };
    const context = await browser.newContext({ reducedMotion: "reduce", storageState, ...device });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (failure) => this.faults.push(failure.error().stack));
    context.on("console", (message) => {
      if (/Content Security Policy|Trusted/.test(message.text())) this.faults.push(message.text());
    });
    return anotherTab(context, link);
  }

  async clear() {
    for (const context of this.#contexts) await context.close();
    for (const client of this.#clients) client.socket.destroy();
    for (const step of this.#undo) await step();
    rmSync(this.#folder, { recursive: true });
  }
}

export async function anotherTab(context, link) {
  const page = await context.newPage();
  await page.goto(link);
  return page;
}

export function browserTest(name, body) {
  unfinished++;
  // Counted here, since the body of a test that is filtered out never runs.
  const finish = () => --unfinished === 0 && browser?.close();
  test(name, async () => {
    browser ??= await chromium.launch({
      executablePath,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
    });
    const scene = new Scene();
    try {
      await body(scene);
      assert.deepEqual(scene.faults, []);
    } finally {
      await scene.clear();
    }
  }).then(finish);
}

export async function eventually(look) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const found = look();
    if (found) return found;
  }
  assert.fail(`It never came true: ${look}`);
}

/** Loads the page again, and keeps a list of what it sends and receives from then on. */
export async function trafficOf(page) {
  const traffic = { sent: [], received: [] };
  page.on("websocket", (socket) => {
    for (const [way, messages] of Object.entries(traffic))
      socket.on(`frame${way}`, ({ payload }) => messages.push(JSON.parse(payload)));
  });
  await page.reload();
  return traffic;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => button(page, name).click();

export const confirm = (page, name) => press(page.getByRole("dialog"), name);

/** Waits until something that matches the selector shows this text. */
export const sees = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();

export const gone = (page, selector) => page.locator(selector).waitFor({ state: "hidden" });

export const texts = (page, selector) => page.locator(selector).allTextContents();

/** Fills in the open dialog, by how each field's label starts. */
async function fillIn(page, values) {
  for (const [label, value] of Object.entries(values)) {
    const fields = page.locator("dialog label:visible");
    const escaped = label.replace(/[^\w ]/g, "\\$&");
    const control = fields.filter({ hasText: new RegExp(`^${escaped}`) }).locator("input, select");
    if (typeof value === "boolean") await control.setChecked(value);
    else if (await control.evaluate(({ options }) => !!options)) await control.selectOption(value);
    else await control.fill(String(value));
  }
}

/** Sends the open dialog's form, which must be accepted. */
export async function submit(page, verb, values = {}) {
  await fillIn(page, values);
  await confirm(page, verb);
  await page.waitForFunction(
    () => !document.querySelector("dialog form:not(:has(.problem:not(:empty)))"),
  );
  assert.deepEqual(await texts(page, "dialog .problem"), []);
}

export async function assertFitsWidth(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `It is ${width} pixels wide.`);
}

export const square = (page, name) => page.locator(`[data-square=${name}]`);

export const rackTile = (page, name) =>
  button(page.getByRole("group", { name: "Rack" }), name).first();

export const sessionOf = (page) => page.url().match(/game\/(\w+)/)[1];

export const offer = (page, name) => page.getByRole("region", { name });

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Seats the browser first and TCP clients after it, in a game of Scrabble from an empty board. */
export async function sitDown(scene, racks, { options, device } = {}) {
  const seats = racks.split("/").map(() => "open");
  const self = await scene.player("Browser");
  const size = options?.board === "super" ? 21 : 15;
  const position = `${Array(size).fill(size).join("/")} ${racks} ${seats.map(() => 0).join("/")} 0`;
  const { session } = await self.must("create", {
    game: "scrabble",
    seats: seats.with(0, "me"),
    seed: 1,
    options: { position, ...options },
  });
  const rivals = [];
  for (const name of ["Rival", "Third", "Fourth"].slice(0, seats.length - 1)) {
    rivals.push(await scene.player(name));
    await rivals.at(-1).must("join", { session });
  }
  self.socket.destroy();
  const page = await scene.visit(`game/${session}`, { token: self.token, ...device });
  await sees(page, ".status", "Your turn");
  return { page, rival: rivals[0], rivals, session, token: self.token };
}
