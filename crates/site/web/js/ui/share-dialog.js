// The dialog that passes on a position, a design or a puzzle: as a link, or as an embed.

/** @import { Embed } from "../embed/address.js" */
import { el } from "../dom.js";
import { publicLink } from "../links.js";
import { openDialog } from "./buttons.js";
import { embedButton } from "./embed-button.js";
import { copyField } from "./link.js";

/** @typedef {{advice: string, path?: string, label?: string, embeds: Embed[]}} Shared */

/**
 * @param {string} subject Such as "position".
 * @param {Shared} shared
 */
export function openShareDialog(subject, { advice, path, label = "Link", embeds }) {
  const content = el(
    "div",
    { class: "stack" },
    el("p", { class: "soft" }, advice),
    path && copyField(publicLink(path), label),
    embeds.length > 0 && embedButton(embeds),
  );
  openDialog(`Share this ${subject}`, content);
}
