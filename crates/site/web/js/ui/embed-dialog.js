// The dialog that gives the `<iframe>` line for an embed.

/** @import { Embed, View } from "../embed/address.js" */
import { turnOf } from "../board/fen.js";
import { el } from "../dom.js";
import { embedLink } from "../embed/address.js";
import { chosenIn, matchFields } from "../embed/match-fields.js";
import { choices, field } from "../forms.js";
import { rulesetTitle } from "../words.js";
import { openDialog } from "./buttons.js";
import { copyButton } from "./link.js";

/** @type {Record<View, {label: string, title: string, advice: string}>} */
const VIEWS = {
  position: {
    label: "Position",
    title: "a position",
    advice: "Visitors see this position, and can try moves for both sides.",
  },
  game: { label: "Game", title: "a game", advice: "Visitors step through the moves played so far." },
  puzzle: {
    label: "Puzzle",
    title: "a puzzle",
    advice: "Visitors solve this puzzle, with hints if they ask.",
  },
  play: {
    label: "Play",
    title: "play the engine",
    advice: "Visitors play the engine. They can choose another side and level.",
  },
};

/** In pixels: the board on a phone, and what embed.css puts above and below it. */
const BOARD = 340;
const SURROUND = 200;
const MOST_WIDTH = 800;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {Embed[]} embeds */
export function openEmbedDialog(embeds) {
  const [{ ruleset, fen = ruleset.start, side = turnOf(fen) }] = embeds;
  /** @type {(embed: Embed) => [string, string]} */
  const option = ({ show }) => [show, VIEWS[show].label];
  const views = choices("Show", "show", embeds.map(option), "");
  const match = matchFields("Visitor's side", { side });
  const [sides, levels] = match.fields;
  const themes = choices(
    "Theme",
    "theme",
    [
      ["", "Visitor's"],
      ["light", "Light"],
      ["dark", "Dark"],
    ],
    "",
  );
  const advice = el("p", { class: "soft" });
  const code = el("textarea", { class: "input code", rows: 3, readonly: true });
  const preview = el("a", { class: "button", target: "_blank" }, "Preview");

  const write = () => {
    const embed = embeds.find(({ show }) => show === chosenIn(views)) ?? embeds[0];
    const { side, level } = match.read();
    sides.hidden = embed.show === "puzzle";
    levels.hidden = embed.show !== "play";
    const chosen = {
      ...(!sides.hidden && { side }),
      ...(!levels.hidden && { level }),
      theme: chosenIn(themes),
    };
    preview.href = embedLink({ ...embed, ...chosen });
    code.value = iframeLine(preview.href, embed);
    advice.textContent = VIEWS[embed.show].advice;
  };
  write();
  views.hidden = embeds.length === 1;
  code.addEventListener("focus", () => code.select());
  const content = el(
    "div",
    { class: "stack" },
    views,
    advice,
    sides,
    levels,
    themes,
    field("Paste this into your page's HTML", code),
    LOOPBACK.test(preview.hostname) &&
      el("p", { class: "notice" }, "This site's address works on this computer only, and so will the embed."),
    el("div", { class: "dialog-foot" }, el("div", { class: "dialog-buttons" }, preview, copyButton(code))),
  );
  content.addEventListener("change", write);
  openDialog("Embed code", content);
}

/**
 * @param {string} address
 * @param {Embed} embed
 */
function iframeLine(address, { ruleset, show }) {
  const attributes = {
    src: address,
    title: `${rulesetTitle(ruleset)}: ${VIEWS[show].title}`,
    width: "100%",
    height: String(SURROUND + Math.round(BOARD * Math.min(1, ruleset.ranks / ruleset.files))),
    loading: "lazy",
    style: `max-width: ${MOST_WIDTH}px; border: 0`,
  };
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${escaped(value)}"`);
  return `<iframe ${written.join(" ")}></iframe>`;
}

/** @param {string} text For an attribute in double quotes, on one line. */
function escaped(text) {
  return text.replaceAll("&", "&amp;").replace(/["<>\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
