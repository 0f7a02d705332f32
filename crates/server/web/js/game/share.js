// A game's links: for a friend to join, for anyone to watch, and for one's own other device.

/** @import { Link, Links } from "../types.js" */
import { request } from "../api.js";
import { el } from "../dom.js";
import { openDialog } from "../ui/buttons.js";
import { copyField, qrCode } from "../ui/link.js";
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

/**
 * @param {string} id
 * @param {string | null} token
 */
export async function openShare(id, token) {
  let links;
  try {
    links = await fetchLinks(id, token);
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
  openDialog("Share this game", el("div", { class: "stack" }, watch, seat, reachNotice(links)));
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
