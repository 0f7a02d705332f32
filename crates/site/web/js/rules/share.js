// Passing the game on, from its rules page.

import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { button } from "../ui/buttons.js";
import { fetchedLater } from "../ui/later.js";
import { oneAtATime } from "../ui/presses.js";
import { explained } from "../words.js";

const fetchDialog = fetchedLater(() => import("../ui/share-dialog.js"), "game-parts");

/**
 * @param {HTMLElement} next The button that it goes before.
 * @param {import("../types.js").Ruleset} ruleset
 */
export function offerShare(next, ruleset) {
  const problem = el("p", { class: "notice error", role: "alert" });
  const open = async () =>
    (await fetchDialog()).openShareDialog("game", {
      advice: "The link holds all the rules, and opens this page.",
      path: linkTo("/rules", { ruleset }),
      embeds: [{ show: "play", ruleset }],
    });
  const press = oneAtATime(() => open().catch((error) => problem.replaceChildren(explained(error))));
  next.before(button("Share", press, { symbol: "link" }));
  next.parentElement?.after(problem);
}
