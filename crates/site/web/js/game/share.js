// A game's links: for a friend to join, for anyone to watch, and for one's own other device. And its pictures and embeds.

import { el } from "../dom.js";
/** @import { Embed } from "../embed/address.js" */
import { embedLink } from "../embed/address.js";
/** @import { Color, Link } from "../types.js" */
/** @import { Play } from "./play.js" */
import { isStatic } from "../links.js";
import { openDialog } from "../ui/buttons.js";
import { embedButton } from "../ui/embed-button.js";
import { copyField, qrCode, reachNotice } from "../ui/link.js";
import { pictureButtons } from "../ui/pictures.js";
import { explained } from "../words.js";
import { toast } from "./toasts.js";

/** @param {Play} play */
export async function openShare(play) {
  const open = (/** @type {import("../dom.js").Child[]} */ ...links) =>
    openDialog(
      "Share this game",
      el("div", { class: "stack" }, ...links, pictures(play), embedButton(embedsOf(play))),
    );
  if (isStatic) return open(linkToMoves(play));
  let links;
  try {
    links = await play.fetchLinks();
  } catch (error) {
    toast(explained(error));
    return;
  }
  const watch = shared(links.watch, "Link to watch", "Anyone with this link can watch, and cannot move.");
  // Folded, so that it is not on show while someone else scans the other code.
  const seat =
    links.seat &&
    el(
      "details",
      { class: "share-seat" },
      el("summary", {}, "Continue on another device"),
      shared(links.seat, "Private link to your seat", "Keep it to yourself: whoever has it can play as you."),
    );
  open(watch, seat, reachNotice(links));
}

/**
 * @param {Play} play
 * @returns {Embed[]} The game, if it has a move, and the position on the board.
 */
function embedsOf({ match, playback: { ply }, board: { orientation: side } }) {
  const { ruleset, start_fen: fen, history, players, result } = match.game;
  /** @type {Embed} */
  const position = {
    show: "position",
    ruleset,
    fen: history[Math.min(ply, history.length) - 1]?.fen ?? fen,
    side,
  };
  if (history.length === 0) return [position];
  // Not the page's own names for them, one of which is "You".
  const nameOf = (/** @type {Color} */ color) =>
    players[color].level ? match.nameOf(color) : (players[color].name ?? undefined);
  const facts = {
    white: nameOf("white"),
    black: nameOf("black"),
    result: result === "*" ? undefined : result,
  };
  const moves = history.map(({ uci }) => uci);
  return [{ show: "game", ruleset, fen, moves, ply: ply < moves.length ? ply : 0, side, ...facts }, position];
}

/** @param {Play} play With no server to watch it on, a game travels whole in the link. */
function linkToMoves(play) {
  const label = "Link to view the game";
  const advice = el("p", { class: "soft" }, "It holds the moves so far, to step through. It gives no seat.");
  const link = copyField(embedLink(embedsOf(play)[0]), label);
  return el("div", { class: "field" }, el("span", {}, label), link, advice);
}

/** @param {Play} play */
function pictures({ match, playback, board }) {
  const scene = () => ({
    ruleset: match.game.ruleset,
    fen: match.game.start_fen,
    moves: match.line.map((move) => move.uci),
    ply: playback.ply,
    orientation: board.orientation,
  });
  const advice = el(
    "p",
    { class: "soft" },
    "PNG and SVG show the position on the board. GIF plays every move.",
  );
  const words = el("div", {}, el("h3", {}, "Pictures"), advice);
  return el("div", { class: "share-pictures" }, words, pictureButtons(scene, { gif: true }));
}

/**
 * @param {Link} link
 * @param {string} label
 * @param {string} advice
 */
function shared(link, label, advice) {
  const words = el("div", {}, el("h3", {}, label), el("p", { class: "soft" }, advice));
  return el("div", { class: "shared" }, words, qrCode(link, label), copyField(link.url, label));
}
