// Opening a new table.

import { server } from "../client/connection.js";
import { tick } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameLink, go } from "../ui/routes.js";

/** @param {import("../client/connection.js").Fields<"create">} request */
export async function startGame(request) {
  const { state } = await server.change("create", request);
  go(gameLink(state));
}

export function privacy() {
  const box = h("input", { type: "checkbox" });
  return { box, control: tick("Private: only by its link", box) };
}
