import { find } from "../dom.js";
import { linkTo } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { drawDiagram } from "./diagram.js";

/** @type {import("../types.js").Ruleset} */
const ruleset = JSON.parse(find("#rulebook", HTMLElement).dataset.ruleset ?? "");

for (const frame of document.querySelectorAll(".diagram")) {
  if (frame instanceof HTMLElement) drawDiagram(frame, ruleset);
}
find("#play", HTMLElement).addEventListener("click", () =>
  openNewGame(ruleset.builtin ? { game: ruleset.variant } : { ruleset }),
);
find("#design", HTMLAnchorElement).href = linkTo("/design", { ruleset });
