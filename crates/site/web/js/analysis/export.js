// The dialog that takes the work elsewhere: as FEN, a link, PGN or a picture.

/** @import { Desk } from "./desk.js" */
import { el } from "../dom.js";
import { download } from "../download.js";
import { field } from "../forms.js";
import { linkTo, publicLink } from "../links.js";
import { button, openDialog } from "../ui/buttons.js";
import { embedButton } from "../ui/embed-button.js";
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
    embedButton(embedsOf(desk)),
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
 * @param {Desk} desk
 * @returns {import("../embed/address.js").Embed[]} The line through the position on the board, and that position.
 */
function embedsOf(desk) {
  const { study, node } = desk;
  const { ruleset, fen, moves, ply, orientation: side } = sceneOf(desk);
  const position = /** @type {const} */ ({ show: "position", ruleset, fen: node.fen, side });
  if (moves.length === 0) return [position];
  // A variation is not what the players played, and does not end as their game did.
  const last = node.sequel.at(-1) ?? node;
  const players = last === study.mainLine.at(-1) && { white: study.tag("White"), black: study.tag("Black") };
  const result = study.endsAt(last) ? study.ending.result : undefined;
  const opensAt = ply < moves.length ? ply : 0;
  return [{ show: "game", ruleset, fen, moves, ply: opensAt, side, ...players, result }, position];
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
