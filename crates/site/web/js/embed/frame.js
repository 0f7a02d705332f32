// What every embed has: a heading, the board, the kings, a line of news, the moves and a row of controls.

/** @import { Options } from "../board/board.js" */
/** @import { PlayedMove, Position, Square } from "../types.js" */
import { askRules } from "../api.js";
import { assetUrl } from "../assets.js";
import { Board } from "../board/board.js";
import { typedMoves } from "../board/typed.js";
import { el, part } from "../dom.js";
import { COLORS } from "../sides.js";
import { button, iconButton } from "../ui/buttons.js";
import { onKeys } from "../ui/keys.js";
import { KingHp } from "../ui/king-hp.js";
import { MoveList } from "../ui/move-list.js";
import { openRules } from "../ui/rules-card.js";
import { Stepper } from "../ui/stepper.js";

/** @typedef {{headline: string, detail?: string, tone?: "good" | "bad"}} News */

export class Frame {
  /** To the same thing on the full site. */
  link = el(
    "a",
    { class: "button quiet", target: "_blank", title: "Open in hpchess, in a new tab" },
    el("img", { src: assetUrl("logo.svg"), alt: "", width: 18, height: 18 }),
    "Open",
  );
  controls = el("div", { class: "embed-controls" });
  #news = el("div", { class: "embed-news" });
  #said = "";
  #kings;
  #moves;
  #stepper;

  /**
   * @param {{title: string, subtitle: string, start: Position, onStep: (ply: number) => void}} parts
   * @param {Options} options The board's.
   */
  constructor({ title, subtitle, start, onStep }, options) {
    const { ruleset } = options;
    const holder = el("div", { class: "embed-board" });
    const rules = () => openRules(ruleset);
    this.board = new Board(holder, options);
    this.#kings = COLORS.map((color) => new KingHp(color, ruleset));
    this.#moves = new MoveList(start.fen, onStep);
    this.#stepper = new Stepper(onStep);
    this.controls.append(this.#stepper.element);
    // Where nobody moves, the board has already told a screen reader all of it.
    if (options.onMove) this.#news.role = "status";
    onKeys({ "?": rules });

    const heading = [
      el("h1", { title, dir: "auto" }, title),
      el("p", { class: "soft", title: subtitle }, subtitle),
    ];
    const root = part("embed");
    root.style.setProperty("--shape", String(ruleset.files / ruleset.ranks));
    root.replaceChildren(
      el("header", { class: "embed-head" }, ...heading, button("Rules", rules, { kind: "quiet" }), this.link),
      el("div", { class: "embed-stage" }, holder),
      el("div", { class: "embed-kings" }, ...this.#kings.map(({ element }) => element)),
      this.#moves.element,
      this.#news,
      this.controls,
    );
    document.title = `${title} · hpchess`;
  }

  /**
   * @param {{fen: string, danger: Square[]}} position The one on the board.
   * @param {PlayedMove[]} line
   * @param {number} ply
   */
  show(position, line, ply) {
    for (const king of this.#kings) king.show(position);
    this.#moves.show(line, ply);
    this.#stepper.show(ply, line.length);
  }

  /** @param {News} news */
  say({ headline, detail = "", tone }) {
    // A screen reader would hear it again.
    if (this.#said === headline + detail) return;
    this.#said = headline + detail;
    this.#news.dataset.tone = tone ?? "";
    this.#news.replaceChildren(el("p", {}, el("strong", {}, headline), " ", detail));
  }

  offerFlip() {
    const flip = () => {
      this.board.orientation = this.board.orientation === "white" ? "black" : "white";
    };
    onKeys({ f: flip });
    this.controls.append(iconButton("flip", "Flip the board", flip));
  }

  /** @param {() => void} goLive Brings the board to where a move is wanted. */
  offerTyping(goLive) {
    const { state } = this.board;
    const resolve = async (/** @type {string} */ text) =>
      (await askRules({ ruleset: state.ruleset.toml, fen: state.fen, moves: [text] })).history[0];
    const field = typedMoves(this.board, { resolve, goLive });
    this.controls.after(field);
    return field;
  }
}
