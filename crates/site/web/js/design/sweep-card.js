// The card that holds a sweep, whose code is fetched when it is first opened.

import { el, icon } from "../dom.js";
import { showProblem } from "../ui/workbench.js";
import { fetchSweep } from "./later.js";

/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function sweepCard(design) {
  const about = "What should the king's HP be? The engine plays your design with each value of one setting.";
  const body = el("div", { class: "stack" }, el("p", { class: "soft" }, about));
  const summary = el("summary", {}, icon("next"), el("h2", {}, "Try several values"));
  const card = el("details", { class: "card design-sweep" }, summary, body);
  const fill = async () => body.append(...new (await fetchSweep()).Sweeper(design).parts);
  card.addEventListener("toggle", () => fill().catch(showProblem), { once: true });
  return card;
}
