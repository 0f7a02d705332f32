// Buttons that download a position as a picture, or a game as an animation.

/** @import { Color, Ruleset } from "../types.js" */
import { requestFile } from "../api.js";
import { el } from "../dom.js";
import { download } from "../download.js";
import { explained } from "../words.js";
import { button } from "./buttons.js";

/**
 * @typedef {object} Scene
 * @property {Ruleset} ruleset
 * @property {string} [fen] Where the moves start.
 * @property {string[]} [moves] In UCI.
 * @property {number} [ply] How many of them a still picture comes after. By default, all.
 * @property {Color} [orientation]
 */

/** @typedef {"png" | "svg" | "gif"} Format */

const PURPOSES = {
  png: "Download this position as an image",
  svg: "Download this position as a drawing that scales",
  gif: "Download the whole game as an animation",
};

/** The end of one block of a GIF and the start of a frame, as one number. */
const FRAME_START = 0x0021f904;

/**
 * @param {() => Scene} getScene Asked at each press.
 * @param {{gif?: boolean}} [offers]
 */
export function pictureButtons(getScene, { gif = false } = {}) {
  /** @type {Format[]} */
  const formats = gif ? ["png", "svg", "gif"] : ["png", "svg"];
  const buttons = formats.map((format) => {
    const element = button(format.toUpperCase(), () => save(format, element), { symbol: "download" });
    element.title = PURPOSES[format];
    return element;
  });
  const bar = el("progress", { "aria-label": "Drawing the picture" });
  const cancel = button("Cancel", () => job?.abort(), { kind: "quiet" });
  const progress = el("div", { class: "picture-progress", hidden: true }, bar, cancel);
  const fault = el("p", { class: "notice error", role: "alert" });
  const row = el("div", { class: "picture-formats" }, ...buttons);
  const root = el("div", { class: "picture-buttons" }, row, progress, fault);
  /** @type {AbortController | null} */
  let job = null;

  /**
   * @param {Format} format
   * @param {HTMLElement} pressed
   */
  async function save(format, pressed) {
    if (job) return;
    job = new AbortController();
    const { signal } = job;
    root.closest("dialog")?.addEventListener("close", () => job?.abort(), { signal });
    showBusy(true);
    fault.textContent = "";
    try {
      const file = await fetchPicture(getScene(), format, signal, (share) => {
        bar.value = share;
      });
      download(file, file.name);
    } catch (error) {
      if (!signal.aborted) fault.textContent = explained(error);
    }
    if (document.activeElement === cancel) pressed.focus();
    job.abort();
    job = null;
    showBusy(false);
  }

  /** @param {boolean} isBusy */
  function showBusy(isBusy) {
    // Not `disabled`, which would take the keyboard's focus away.
    for (const element of buttons) element.ariaDisabled = String(isBusy);
    progress.hidden = !isBusy;
    bar.removeAttribute("value");
  }

  return root;
}

/**
 * @param {Scene} scene
 * @param {Format} format
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
async function fetchPicture(scene, format, signal, onProgress) {
  const { ruleset, fen, moves = [], ply, orientation } = scene;
  const shown = format === "gif" ? moves : moves.slice(0, ply);
  const body = { ruleset: ruleset.toml, fen, moves: shown, orientation };
  const onBytes =
    format === "gif" ? frameCounter((frames) => onProgress(frames / (shown.length + 1))) : undefined;
  const blob = await requestFile(`/diagram.${format}`, { body, signal, onBytes });
  const moment = format === "gif" ? "game" : shown.length > 0 ? `ply-${shown.length}` : "position";
  return new File([blob], `hpchess-${ruleset.name}-${moment}.${format}`, { type: blob.type });
}

/**
 * A GIF is sent while it is drawn, so its length is not known, but its number of frames is.
 * @param {(frames: number) => void} onCount
 */
function frameCounter(onCount) {
  let [frames, lastFour] = [0, 0];
  return (/** @type {Uint8Array} */ bytes) => {
    for (const byte of bytes) {
      lastFour = (lastFour << 8) | byte;
      if (lastFour === FRAME_START) frames += 1;
    }
    onCount(frames);
  };
}
