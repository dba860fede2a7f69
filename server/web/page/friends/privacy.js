// Hiding from the list of who is online, and blocking.

import { server } from "../client/connection.js";
import { field, openDialog, tick } from "../ui/dialog.js";
import { button, fill, h } from "../ui/dom.js";
import { inWords } from "../ui/refusals.js";
import { nameOf } from "../ui/words.js";

/** @param {() => unknown} changed */
export async function showPrivacy(changed) {
  const hide = h("input", { type: "checkbox" });
  const name = h("input", { required: true, autocomplete: "off", autocapitalize: "off" });
  const list = h("ul", { class: "lines" });
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {Promise<unknown>} [change] */
  async function show(change) {
    problem.textContent = (await change?.then(() => "", inWords)) ?? "";
    const { hidden, blocked } = await server.ask("privacy");
    hide.checked = hidden;
    const line = (/** @type {string} */ each) =>
      h(
        "li",
        {},
        nameOf(each),
        button("Unblock", () => show(server.change("unblock", { name: each })), {
          "aria-label": `Unblock ${each}`,
          "data-key": each,
        }),
      );
    fill(list, blocked.map(line));
    changed();
  }

  hide.addEventListener("change", () => show(server.change(hide.checked ? "hide" : "unhide", {})));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    show(server.change("block", { name: name.value.trim() }).then(() => (name.value = "")));
  };
  await show();
  openDialog("Privacy", [
    tick("Hide me from the list of who is online", hide),
    h(
      "form",
      { class: "one-line", onsubmit },
      field("Take no invitations from", name),
      h("button", {}, "Block"),
    ),
    problem,
    list,
  ]);
}
