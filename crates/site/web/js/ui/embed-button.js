// The way from a Share dialog to the code for an embed, which is fetched only when it is asked for.

/** @import { Embed } from "../embed/address.js" */
import { el } from "../dom.js";
import { explained } from "../words.js";
import { button } from "./buttons.js";
import { fetchedLater } from "./later.js";
import { oneAtATime } from "./presses.js";

const fetchDialog = fetchedLater(() => import("./embed-dialog.js"));

/** @param {Embed[]} embeds The views to choose among, the likeliest first. */
export function embedButton(embeds) {
  const problem = el("p", { class: "notice error", role: "alert" });
  const open = async () => {
    const { openEmbedDialog } = await fetchDialog();
    if (!problem.isConnected) return;
    problem.closest("dialog")?.close();
    openEmbedDialog(embeds);
  };
  const complain = (/** @type {unknown} */ error) => problem.replaceChildren(explained(error));
  const press = oneAtATime(() => open().catch(complain));
  return el("div", { class: "stack" }, button("Embed in a web page…", press), problem);
}
