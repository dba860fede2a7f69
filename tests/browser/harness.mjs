// One Chromium for a file of tests, and a fresh server and browser profile for each test.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { Server, TcpClient } from "./server.mjs";

const PATIENCE_MS = 120_000;
const SKIPPED = 77;
const FEW_WORDS =
  "an as at ate eat eats eh en er fa for ha he in is it no oe of on or so tea the to";

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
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
  /** Uncaught exceptions and breaches of the content security policy. */
  faults = [];

  file(name, text) {
    writeFileSync(join(this.#folder, name), text);
    return join(this.#folder, name);
  }

  async serve(...settings) {
    const words = this.file("words.txt", FEW_WORDS.replaceAll(" ", "\n"));
    this.server = new Server(["--data", join(this.#folder, "data"), "--words", words, ...settings]);
    await this.server.start();
  }

  client() {
    this.#clients.push(new TcpClient(this.server));
    return this.#clients.at(-1);
  }

  /** As someone new. */
  async visit(route, device = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...device });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => {
      if (/Content Security Policy|Trusted/.test(message.text())) this.faults.push(message.text());
    });
    await page.goto(this.server.link(route));
    return page;
  }

  async clear() {
    for (const context of this.#contexts) await context.close();
    for (const client of this.#clients) client.socket.destroy();
    await this.server?.kill();
    rmSync(this.#folder, { recursive: true });
  }
}

export function browserTest(name, body) {
  unfinished++;
  test(name, async () => {
    // Playwright adds the flags that keep Chromium from calling home.
    browser ??= await chromium.launch({
      executablePath,
      args: ["--disable-gpu", "--disable-quic"],
    });
    const scene = new Scene();
    try {
      await body(scene);
      assert.deepEqual(scene.faults, []);
    } finally {
      await scene.clear();
      if (--unfinished === 0) await browser.close();
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => button(page, name).click();

export const confirm = (page, name) => press(page.getByRole("dialog"), name);

/** Waits until something that matches the selector shows this text. */
export const sees = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();

/** Seats the browser first and a TCP client second, in a game of Scrabble from an empty board. */
export async function sitDown(scene, racks, { options, device } = {}) {
  const rival = scene.client();
  await rival.must("hello", { name: "Rival" });
  const size = options?.board === "super" ? 21 : 15;
  const position = `${Array(size).fill(size).join("/")} ${racks} 0/0 0`;
  const { session } = await rival.must("create", {
    game: "scrabble",
    seats: ["open", "me"],
    seed: 1,
    options: { position, ...options },
  });
  const page = await scene.visit(`game/${session}`, device);
  await page.getByLabel("Your name").fill("Browser");
  await press(page, "Take a seat");
  await sees(page, ".status", "Your turn");
  return { page, rival, session };
}
