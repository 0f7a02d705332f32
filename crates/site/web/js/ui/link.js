// A link to pass on: as a QR code, and as text with a button that copies it.

/** @import { Link, Links } from "../types.js" */
import { el, svg } from "../dom.js";
import { button } from "./buttons.js";

/** The blank border that scanners need, in modules. */
const QUIET_ZONE = 4;
const FEEDBACK_MS = 2000;

/**
 * @param {Link} link
 * @param {string} label
 */
export function qrCode({ qr }, label) {
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index: x }) => `M${x} ${y}h${run.length}v1H${x}z`),
  );
  const side = qr.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": `${label} as a QR code` };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}

/**
 * @param {string} url
 * @param {string} label
 */
export function copyField(url, label) {
  const field = el("input", { class: "input code", readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  return el("div", { class: "copy-field" }, field, copyButton(field));
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function copyButton(field) {
  const caption = el("span", { "aria-live": "polite" }, "Copy");
  const copy = async () => {
    caption.textContent = (await copyFrom(field)) ? "Copied" : "Selected";
    setTimeout(() => caption.replaceChildren("Copy"), FEEDBACK_MS);
  };
  const copier = button("", copy, { kind: "primary", symbol: "copy" });
  copier.append(caption);
  return copier;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http on a local network has no navigator.clipboard.
    field.select();
    return document.execCommand("copy");
  }
}

/** @param {Pick<Links, "reach">} links */
export function reachNotice({ reach }) {
  if (reach === "network") return el("p", { class: "soft" }, "Links work on this local network only.");
  if (reach === "public") return null;
  return el(
    "p",
    { class: "notice" },
    "Links work on this computer only. To let in a friend on your network, restart the server with ",
    el("code", {}, "hpchess serve --lan"),
    ". Your games will be kept.",
  );
}
