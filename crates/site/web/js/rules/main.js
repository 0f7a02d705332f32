import { find, part } from "../dom.js";
import { linkTo } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { drawDiagram } from "./diagram.js";

/** @type {import("../types.js").Ruleset} */
const ruleset = JSON.parse(part("rulebook").dataset.ruleset ?? "");

for (const frame of document.querySelectorAll(".diagram")) {
  if (frame instanceof HTMLElement) drawDiagram(frame, ruleset);
}
part("play").addEventListener("click", () =>
  openNewGame(ruleset.builtin ? { game: ruleset.variant } : { ruleset }),
);
find("#design", HTMLAnchorElement).href = linkTo("/design", { ruleset });
