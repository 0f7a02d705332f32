// A game's links: for a friend to join, for anyone to watch, and for one's own other device. And its pictures.

import { request } from "../api.js";
import { el } from "../dom.js";
/** @import { Link, Links } from "../types.js" */
/** @import { Play } from "./play.js" */
import { isStatic } from "../links.js";
import { openDialog } from "../ui/buttons.js";
import { copyField, qrCode } from "../ui/link.js";
import { pictureButtons } from "../ui/pictures.js";
import { explained } from "../words.js";
import { toast } from "./toasts.js";

/**
 * @param {string} id
 * @param {string | null} token
 * @returns {Promise<Links>}
 */
export function fetchLinks(id, token) {
  return request(`/games/${id}/links`, { token });
}

/** @param {Links} links */
export function reachNotice({ reach }) {
  if (reach === "network") return el("p", { class: "soft" }, "Links work on this local network only.");
  if (reach === "public") return null;
  return el(
    "p",
    { class: "notice" },
    "Links work on this computer only. To let in a friend on your network, restart the server with ",
    el("code", {}, "hpchess serve --lan"),
    ". This game will be kept.",
  );
}

/** @param {Play} play */
export async function openShare(play) {
  if (isStatic) return openDialog("Share this game", el("div", { class: "stack" }, pictures(play)));
  let links;
  try {
    links = await fetchLinks(play.match.game.id, play.connection.token);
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
  openDialog(
    "Share this game",
    el("div", { class: "stack" }, watch, seat, reachNotice(links), pictures(play)),
  );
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
