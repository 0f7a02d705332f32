// What a design can start from: the games, the presets, and this browser's own designs.

import { el, icon } from "../dom.js";
import { button, iconButton } from "../ui/buttons.js";
import { picture, startScene, thumbnail } from "./picture.js";
import { freeName, savedAs, savedDesigns } from "./shelf.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Scene } from "./picture.js" */
/** @import { Saved } from "./shelf.js" */

/**
 * @param {Design} design
 * @param {boolean} isOpen
 */
export function gallery(design, isOpen) {
  const summary = el(
    "summary",
    {},
    icon("next"),
    el("h2", {}, "Gallery"),
    el("span", { class: "soft" }, "Start from a game, or open one of yours"),
  );
  const element = el("details", { class: "card design-gallery", open: isOpen }, summary);
  const close = () => {
    element.open = false;
    summary.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  const fill = () => {
    if (!element.open || element.children.length > 1) return;
    const cards = design.offered.map((ruleset) => offeredCard(design, ruleset, close));
    element.append(el("ul", { "aria-label": "Games" }, ...cards), ownDesigns(design, close));
  };
  element.addEventListener("toggle", fill);
  fill();
  return element;
}

/**
 * @param {Design} design
 * @param {Ruleset} ruleset
 * @param {() => void} close
 */
function offeredCard(design, ruleset, close) {
  const { label, blurb, credit } = ruleset;
  const scene = thumbnail(startScene(ruleset), ruleset, design.base.start);
  const { element, opener } = card(scene, label, blurb, credit, () => {
    design.load(label, { ruleset });
    close();
  });
  design.watch(() => {
    opener.ariaCurrent = String(design.isAccepted && design.ruleset.toml === ruleset.toml);
  });
  return element;
}

/**
 * @param {Design} design
 * @param {() => void} close
 */
function ownDesigns(design, close) {
  const list = el("ul", { "aria-label": "Your designs" });
  const empty = el("p", { class: "soft" }, "None yet. Save keeps a design here, in this browser only.");
  const deleted = el("p", { class: "gallery-deleted", "aria-live": "polite" });
  let shown = "";
  const show = () => {
    const designs = savedDesigns();
    if (JSON.stringify(designs) === shown) return;
    shown = JSON.stringify(designs);
    list.replaceChildren(...designs.map((saved) => ownCard(design, saved, close, offerUndo)));
    empty.hidden = designs.length > 0;
  };
  /** @type {object | undefined} The work as the deletion left it. */
  let afterDeletion;
  const offerUndo = (/** @type {string} */ name) => {
    afterDeletion = design.work;
    const undo = button("Bring it back", () => design.history.undo(), { kind: "quiet", symbol: "takeback" });
    deleted.replaceChildren(`Deleted ${name}.`, undo);
    undo.focus();
  };
  design.watch(() => {
    show();
    if (design.work !== afterDeletion) deleted.replaceChildren();
  });
  addEventListener("storage", show);
  return el("div", { class: "gallery-own" }, el("h3", {}, "Your designs"), empty, list, deleted);
}

/**
 * @param {Design} design
 * @param {Saved & {name: string}} saved
 * @param {() => void} close
 * @param {(name: string) => void} onDelete
 */
function ownCard(design, { name, ...saved }, close, onDelete) {
  const { variant, draft, scene, summary } = saved;
  const title = draft.title?.trim();
  const credit = [title && name, draft.author?.trim() && `By ${draft.author}`].filter(Boolean).join(" · ");
  const { element } = card(scene, title || name, draft.description?.trim() || summary, credit, () => {
    design.setDraft(`Open ${name}`, variant, draft);
    close();
  });
  const copy = () => {
    const other = freeName(name);
    design.shelve(`Copy ${name}`, other, {
      ...saved,
      draft: { ...draft, name: other },
      saved_ms: Date.now(),
    });
    if (!savedAs(other))
      element.append(el("p", { class: "notice error", role: "alert" }, "Not copied: the storage is full."));
  };
  const remove = () => {
    design.shelve(`Delete ${name}`, name, null);
    onDelete(name);
  };
  const tools = [iconButton("copy", `Copy ${name}`, copy), iconButton("bin", `Delete ${name}`, remove)];
  element.append(el("div", { class: "gallery-tools" }, ...tools));
  return element;
}

/**
 * @param {Scene} scene
 * @param {string} title
 * @param {string | null} sentence
 * @param {string | null} credit
 * @param {() => void} onOpen
 */
function card(scene, title, sentence, credit, onOpen) {
  const opener = el("button", { type: "button" }, title);
  opener.addEventListener("click", onOpen);
  const ended = sentence && (/[.!?]$/.test(sentence) ? sentence : `${sentence}.`);
  const words = el("div", {}, opener, ended && el("p", {}, ended), credit && el("small", {}, credit));
  return { element: el("li", {}, el("div", { class: "gallery-picture" }, picture(scene)), words), opener };
}
