// The panel beside the board: the task, the kings, the moves, the feedback and the solver's controls.

/** @import { Board } from "../board/board.js" */
/** @import { Attempt } from "./attempt.js" */
import { askRules } from "../api.js";
import { typedMoves } from "../board/typed.js";
import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { hasPass, opposite } from "../sides.js";
import { button } from "../ui/buttons.js";
import { countdownText } from "../ui/countdown.js";
import { onKeys } from "../ui/keys.js";
import { KingHp } from "../ui/king-hp.js";
import { MoveList } from "../ui/move-list.js";
import { arrive } from "../ui/presses.js";
import { Stepper } from "../ui/stepper.js";
import { Feedback, task } from "./feedback.js";
import { themeList } from "./themes.js";

export class Panel {
  #task = el("h2", { class: "puzzle-task" });
  #kingRow = el("div", { class: "puzzle-kings" });
  #countdown = el("p", { class: "puzzle-story" });
  #moveBox = el("div", { class: "puzzle-moves" });
  #story = el("p", { class: "puzzle-story" });
  #themes = el("div");
  #analyse = el("a", { class: "button" }, "Analyse");
  #actions = el("div", { class: "puzzle-actions", role: "group", "aria-label": "Actions", tabindex: -1 });
  #feedback = new Feedback();
  #stepper = new Stepper((ply) => this.#attempt?.goTo(ply));
  /** @type {Attempt | undefined} */
  #attempt;
  /** @type {MoveList | undefined} */
  #moves;
  /** @type {KingHp[]} */
  #kings = [];
  #buttons;
  #typed;
  #board;

  /**
   * @param {HTMLElement} element
   * @param {Board} board
   * @param {{next: () => void, restart: () => void}} go
   */
  constructor(element, board, { next, restart }) {
    this.#board = board;
    const hint = () => this.#attempt?.hint();
    this.#buttons = {
      retry: button("Try again", () => this.#attempt?.retry(), { kind: "primary wide", symbol: "takeback" }),
      next: button("Next puzzle", next, { kind: "primary wide", symbol: "next" }),
      hint: button("Hint", hint, { symbol: "hint" }),
      reveal: button("Solution", () => this.#attempt?.reveal()),
      pass: button("Pass", () => board.pass()),
      skip: button("Skip", next),
      restart: button("Start over", restart),
    };
    const resolve = async (/** @type {string} */ text) =>
      (await askRules({ ruleset: board.state.ruleset.toml, fen: board.state.fen, moves: [text] })).history[0];
    this.#typed = typedMoves(board, { resolve, goLive: () => this.#attempt?.resume() });
    this.#actions.append(...Object.values(this.#buttons), this.#analyse);
    element.append(
      el("div", { class: "puzzle-head" }, this.#task, this.#kingRow),
      el("div", { class: "puzzle-line" }, this.#stepper.element, this.#moveBox, this.#story, this.#countdown),
      el("div", { class: "puzzle-foot" }, this.#feedback.element, this.#themes, this.#actions, this.#typed),
    );
    onKeys({ h: hint, n: next });
  }

  /** @param {Attempt} attempt */
  open(attempt) {
    const { ruleset, puzzle, solver, start } = attempt;
    this.#attempt = attempt;
    this.#task.textContent = task(attempt);
    this.#kings = [new KingHp(solver, ruleset), new KingHp(opposite(solver), ruleset)];
    this.#kingRow.replaceChildren(...this.#kings.map(({ element }) => element));
    this.#moves = new MoveList(start.fen, (ply) => attempt.goTo(ply));
    this.#moveBox.replaceChildren(this.#moves.element);
    this.#themes.replaceChildren(themeList(puzzle.themes));
    this.#analyse.href = linkTo("/analysis", attempt);
    this.#countdown.textContent = countdownText(attempt.countdown, ruleset);
    this.#countdown.hidden = !this.#countdown.textContent;
  }

  show() {
    const attempt = this.#attempt;
    if (!attempt) return;
    const { played, ply } = attempt;
    for (const king of this.#kings) king.show(attempt.position);
    this.#stepper.show(ply, played.length);
    this.#moves?.show(played, ply);
    this.#story.textContent = played[ply - 1]?.text ?? "";
    this.#feedback.show(attempt);
    this.#showControls(attempt);
  }

  /** @param {Attempt} attempt */
  #showControls({ isOver, verdict, ruleset, canMove }) {
    const { retry, next, hint, reveal, pass, skip, restart } = this.#buttons;
    const focused = document.activeElement;
    if (next.hidden === isOver || retry.hidden === (verdict === "wrong")) arrive(this.#actions);
    for (const part of [next, restart, this.#analyse, this.#themes]) part.hidden = !isOver;
    for (const part of [hint, reveal, skip, this.#typed]) part.hidden = isOver;
    retry.hidden = verdict !== "wrong";
    pass.hidden = isOver || !hasPass(ruleset);
    pass.ariaDisabled = String(!canMove || !this.#board.passMove);
    // Not to the button that takes its place, which a second Enter would press.
    if (focused?.closest(".puzzle-foot [hidden]")) this.#actions.focus({ preventScroll: true });
  }
}
