// The dialog that takes the work elsewhere: as FEN, a link, PGN or a picture.

/** @import { Desk } from "./desk.js" */
import { el } from "../dom.js";
import { download } from "../download.js";
import { field } from "../forms.js";
import { linkTo, publicLink } from "../links.js";
import { button, openDialog } from "../ui/buttons.js";
import { copyButton, copyField } from "../ui/link.js";
import { pictureButtons } from "../ui/pictures.js";
import { explained } from "../words.js";
import { writePgn } from "./sources.js";
import { ucisOf } from "./tree.js";

/** @param {Desk} desk */
export function openExport(desk) {
  const { study, node } = desk;
  const link = publicLink(linkTo("/analysis", { ruleset: study.ruleset, fen: node.fen }));
  const parts = [
    titled("Position (FEN)", copyField(node.fen, "FEN")),
    titled("Link to the position", copyField(link, "Link")),
    pgnPart(desk),
    titled(
      "Pictures",
      pictureButtons(() => sceneOf(desk), { gif: study.root.children.length > 0 }),
    ),
  ];
  openDialog("Export", el("div", { class: "stack" }, ...parts));
}

/** @param {Desk} desk A picture is of the position on the board, and an animation of the line through it. */
function sceneOf({ study, node, board }) {
  const moves = ucisOf([...node.path, ...node.sequel]);
  return {
    ruleset: study.ruleset,
    fen: study.root.fen,
    moves,
    ply: node.ply,
    orientation: board.orientation,
  };
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function titled(title, content) {
  return el("div", { class: "field" }, el("span", {}, title), content);
}

/** @param {Desk} desk */
function pgnPart({ study }) {
  const box = el("textarea", { class: "input code", rows: 6, readonly: true });
  const buttons = el("div", { class: "dialog-buttons" });
  const name = `${study.title.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-").slice(0, 80)}.pgn`;
  const fill = async () => {
    const file = await writePgn(study.forExport());
    box.value = await file.text();
    buttons.append(
      button("Download", () => download(file, name), { symbol: "download" }),
      copyButton(box),
    );
  };
  fill().catch((error) =>
    buttons.replaceWith(el("p", { class: "notice error", role: "alert" }, explained(error))),
  );
  return el("div", { class: "field" }, field("Game with variations and comments (PGN)", box), buttons);
}
