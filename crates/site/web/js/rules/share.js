// Passing the game on, from its rules page.

import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { button } from "../ui/buttons.js";
import { fetchedLater } from "../ui/later.js";
import { oneAtATime } from "../ui/presses.js";
import { explained } from "../words.js";

const fetchDialog = fetchedLater(() => import("../ui/share-dialog.js"), "game-parts");

/**
 * @param {HTMLElement} actions The row of buttons.
 * @param {import("../types.js").Ruleset} ruleset
 */
export function offerShare(actions, ruleset) {
  const problem = el("p", { class: "notice error", role: "alert" });
  const open = async () =>
    (await fetchDialog()).openShareDialog("game", {
      advice: "The link holds all the rules, and opens this page.",
      path: linkTo("/rules", { ruleset }),
      embeds: [{ show: "play", ruleset }],
    });
  const press = oneAtATime(() => open().catch((error) => problem.replaceChildren(explained(error))));
  actions.append(button("Share", press, { symbol: "link" }));
  actions.after(problem);
}
