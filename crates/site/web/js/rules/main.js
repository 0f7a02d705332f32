import { find, part } from "../dom.js";
import { isStatic, linkTo } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { drawDiagram } from "./diagram.js";
import { offerShare } from "./share.js";
import { centreCurrentTab } from "./tabs.js";

if (isStatic) await (await import("../local/page.js")).writePage("rules");

/** @type {import("../types.js").Ruleset} */
const ruleset = JSON.parse(part("rulebook").dataset.ruleset ?? "");

for (const frame of document.querySelectorAll(".diagram")) {
  if (frame instanceof HTMLElement) drawDiagram(frame, ruleset);
}
part("play").addEventListener("click", () =>
  openNewGame(ruleset.builtin ? { game: ruleset.variant } : { ruleset }),
);
find("#design", HTMLAnchorElement).href = linkTo("/design", { ruleset });
offerShare(part("design"), ruleset);
centreCurrentTab();
