// Who the player is, on this connection and the next.

import { askFor, field } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { Refusal, server, tolerate } from "./connection.js";
import { recall, remember } from "./saved.js";

/** @type {Identity} */
export const me = { name: "", registered: false, token: "" };

/** Tells of a "change" to `me`. */
export const identityEvents = new EventTarget();

/** @param {Identity} identity */
function become({ name, registered, token }) {
  Object.assign(me, { name, registered, token });
  remember("token", token);
  identityEvents.dispatchEvent(new Event("change"));
}

/** @param {string | undefined} access_key */
async function greet(access_key) {
  const token = recall("token");
  const known = token && (await server.greet({ token, access_key }).catch(tolerate("bad_token")));
  if (token && !known) notify("The server no longer knows you, so you are a new guest.");
  become(known || (await server.greet({ access_key })));
  remember("access_key", access_key);
  server.release();
}

function askForAccessKey() {
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const body = [
    h("p", {}, "This server is closed. Its host can give you the key."),
    field("Access key", key),
  ];
  const dialog = askFor("Welcome to Gridhall", body, "Enter", () => greet(key.value), {
    insist: true,
  });
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  server.on("lost", () => dialog.close(), open.signal);
}

/** On each new connection. */
export async function signIn() {
  try {
    await greet(recall("access_key"));
  } catch (error) {
    if (
      error instanceof Refusal &&
      error.code === "forbidden" &&
      /access.key/.test(error.message)
    ) {
      return askForAccessKey();
    }
    server.restart();
    throw error;
  }
}

/** @param {string} name */
export async function rename(name) {
  if (name !== me.name) become(await server.change("hello", { name }));
}

/** @param {string} name */
export async function register(name) {
  become(await server.change("register", { name }));
}

/** @param {string} token */
export async function useToken(token) {
  become(await server.ask("hello", { token }));
}

export function signOut() {
  remember("token", undefined);
  location.reload();
}
