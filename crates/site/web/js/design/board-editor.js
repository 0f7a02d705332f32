// The board's editor: its size, and its walls, goals and pieces, put down by pressing squares.

import { el, icon } from "../dom.js";
import { field } from "../forms.js";
import { checkedIn, radios } from "./fields.js";
import { pressed, resized, textsOf } from "./layout.js";
import { cellsOf, imageOf, PIECES, paint, sceneOf, shaped, squareAt } from "./picture.js";
import { PressGrid } from "./press-grid.js";
import { pieceName } from "./values.js";

/** @import { Design } from "./design.js" */
/** @import { Cell } from "./picture.js" */

const SIDES = [4, 5, 6, 7, 8];

/** @param {Design} design */
export function boardEditor(design) {
  const cells = () => cellsOf(sceneOf(design));
  /** @type {(label: string, changed: Cell[][], run?: string) => void} */
  const keep = (label, changed, run) => {
    const texts = Object.entries(textsOf(changed, sceneOf(design).start));
    const edits = texts.map(([path, text]) => [path, text === design.fallbackOf(path) ? undefined : text]);
    design.edit(label, Object.fromEntries(edits), run);
  };
  const nameOf = (/** @type {string} */ letter) => {
    const piece = PIECES.get(letter);
    return piece && pieceName(piece.role, piece.color, design.ruleset);
  };

  const [files, ranks] = [0, 1].map(() =>
    el("select", { class: "input" }, ...SIDES.map((count) => el("option", {}, String(count)))),
  );
  const size = el("div", { class: "board-size" }, field("Files", files), field("Ranks", ranks));
  size.addEventListener("change", () =>
    keep("Board size", resized(cells(), { files: Number(files.value), ranks: Number(ranks.value) }), "size"),
  );

  const images = new Map([...PIECES.keys()].map((letter) => [letter, el("img")]));
  const tools = radios("A press puts down", "board-tool", [
    ["wall", el("span", { class: "cell wall" }), "Wall"],
    ["goal", el("span", { class: "cell goal" }), "Goal"],
    ["erase", icon("bin"), "Erase"],
    ...images,
  ]);
  tools.classList.add("board-tools");
  tools.append(el("small", {}, "Nothing stands on a wall. A king that reaches a goal wins."));
  const mirror = el("input", { type: "checkbox", class: "design-toggle", role: "switch", checked: true });

  const grid = new PressGrid("The start", "start-picture", (row, file) => {
    const square = squareAt(row, file, sceneOf(design).ranks);
    keep(`Change ${square}`, pressed(cells(), [row, file], checkedIn(tools), mirror.checked));
  });
  design.watch(() => {
    const scene = sceneOf(design);
    files.value = String(scene.files);
    ranks.value = String(scene.ranks);
    for (const [letter, image] of images) {
      image.src = imageOf(letter, scene) ?? "";
      image.alt = image.title = nameOf(letter) ?? "";
    }
    grid.lay(scene.ranks, scene.files);
    shaped(grid.element, scene);
    for (const [row, line] of cellsOf(scene).entries()) {
      for (const [file, cell] of line.entries()) {
        const [square, button] = [squareAt(row, file, scene.ranks), grid.buttons[row][file]];
        const contents = [nameOf(cell.piece[0]), cell.isWall && "wall", cell.isGoal && "goal"].filter(
          Boolean,
        );
        if (button)
          paint(button, cell, square, scene).ariaLabel = `${square}: ${contents.join(", ") || "empty"}`;
      }
    }
  });
  const mirrored = el("label", { class: "board-mirror" }, mirror, "The same for the other side");
  return { grid: grid.element, tools: [size, tools, mirrored] };
}
