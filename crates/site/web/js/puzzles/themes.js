// What each theme is called, and what it means.

import { el } from "../dom.js";

/** @type {Map<string, [name: string, meaning: string]>} */
const THEMES = new Map([
  ["fatigue", ["Fatigue", "The HP that a quiet move costs decides the matter."]],
  ["healing", ["Healing", "A healer has to be reckoned with."]],
  ["retaliation", ["Retaliation", "A blow struck back kills a piece or wounds a king."]],
  ["turning", ["Turning", "A piece turns to face its target."]],
  ["promotion", ["Promotion", "A pawn promotes on the way."]],
  ["quiet-move", ["Quiet move", "One of the moves strikes nothing."]],
  ["side-blow", ["Side blow", "One of the blows is not aimed at the king."]],
  ["friendly-fire", ["Friendly fire", "You strike a piece of your own."]],
  ["race", ["Race", "Your own king is a move from death."]],
  ["fighting-king", ["Fighting king", "Your king joins the attack."]],
  ["onslaught", ["Onslaught", "Every move hits the king, and the order matters."]],
  ["shot", ["Shot", "A piece attacks from where it stands."]],
  ["flanking", ["Flanking", "A blow from the side or from behind deals more."]],
  ["dying-blow", ["Dying blow", "A piece strikes back as it dies."]],
  ["checkmate", ["Checkmate", "The king has no way out."]],
  ["goal", ["Goal", "Your king reaches the goal."]],
  ["bare-king", ["Bare king", "The other king is left alone."]],
  ["no-moves", ["No moves", "The other side is left with no move."]],
]);

/** @param {string[]} themes */
export function themeList(themes) {
  const entries = themes.map((theme) => {
    const [name, meaning] = THEMES.get(theme) ?? [theme, ""];
    return el("li", {}, el("b", {}, name), " ", meaning);
  });
  return el("ul", { class: "puzzle-themes", "aria-label": "Themes" }, ...entries);
}
