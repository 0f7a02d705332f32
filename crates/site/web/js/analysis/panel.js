// The panel beside the board: the engine, the tree, and what can be done at the move on the board.

/** @import { Desk } from "./desk.js" */
import { isPass } from "../board/forecast.js";
import { typedMoves } from "../board/typed.js";
import { el, icon } from "../dom.js";
import { hasPass } from "../sides.js";
import { recall, remember } from "../storage.js";
import { button, iconButton } from "../ui/buttons.js";
import { countdownText } from "../ui/countdown.js";
import { Stepper } from "../ui/stepper.js";
import { blamed } from "../words.js";
import { Editing } from "./editing.js";
import { EngineView } from "./engine-view.js";
import { fetchThreats } from "./later.js";
import { glyphsOf } from "./notes.js";
import { openShortcuts } from "./shortcuts.js";
import { TreeView } from "./tree-view.js";

export class Panel {
  #story = el("p", { class: "story" });
  #countdown = el("p", { class: "countdown" });
  #fork = el("div", { class: "fork", role: "group", "aria-label": "Next moves" });
  #stepper = new Stepper((ply) => this.#step(ply));
  #desk;
  #showsThreats = false;
  /** @type {import("./threats.js").Threats | undefined} */
  #threats;
  #buttons;
  #typed;

  /**
   * @param {HTMLElement} element
   * @param {Desk} desk
   */
  constructor(element, desk) {
    this.#desk = desk;
    this.engine = new EngineView(desk);
    this.editing = new Editing(desk);
    this.#buttons = this.#actions();
    const resolve = (/** @type {string} */ text) =>
      desk.askAfter([text]).then(
        ({ history }) => history[0],
        (error) => Promise.reject(new Error(blamed(error).reason)),
      );
    this.#typed = typedMoves(desk.board, { resolve });
    const tree = new TreeView(desk, () => this.setCommenting(true)).element;
    this.editing.element.addEventListener("keydown", ({ key }) => key === "Escape" && tree.focus());
    desk.history.buttons.classList.add("edits");
    const flip = iconButton("flip", "Flip the board", () => desk.flip());
    const help = iconButton("keyboard", "Keyboard shortcuts", () => openShortcuts(desk));
    element.append(
      desk.notice.element,
      this.engine.element,
      tree,
      this.#fork,
      this.#story,
      this.#countdown,
      el("div", { class: "toolbar" }, flip, this.#stepper.element, help),
      el("div", { class: "actions" }, ...Object.values(this.#buttons)),
      this.editing.element,
      el("div", { class: "game-typed" }, this.#typed, desk.history.buttons),
    );
    desk.on(["step", "position", "edit", "mode"], () => this.#draw());
    if (recall("analysis-threats", false)) this.toggleThreats();
  }

  toggleThreats() {
    this.#showsThreats = !this.#showsThreats;
    remember("analysis-threats", this.#showsThreats);
    fetchThreats().then(
      ({ Threats }) => {
        this.#threats ??= new Threats(this.#desk);
        this.#threats.show(this.#showsThreats);
      },
      (error) => this.#desk.complain(error),
    );
    this.#draw();
  }

  /** @param {boolean} isOpen */
  setCommenting(isOpen) {
    this.editing.setOpen(isOpen);
    this.#draw();
  }

  #actions() {
    const { board } = this.#desk;
    const action = (
      /** @type {string} */ label,
      /** @type {string} */ symbol,
      /** @type {() => void} */ act,
      kind = "edits",
    ) => button(label, act, { kind: `quiet action ${kind}`, symbol });
    return {
      threats: action("Threats", "target", () => this.toggleThreats(), ""),
      pass: action("Pass", "pass", () => board.passMove && board.propose(board.passMove), ""),
      comment: action("Comment", "comment", () => this.setCommenting(Boolean(this.editing.element.hidden))),
      promote: action("Promote", "promote", () => this.editing.promote()),
      remove: action("Delete", "bin", () => this.editing.remove()),
    };
  }

  /** @param {number} ply Of the line that runs through the move on the board. */
  #step(ply) {
    const { study, node, isRetrying } = this.#desk;
    if (!isRetrying) this.#desk.goTo([study.root, ...node.path, ...node.sequel][ply]);
  }

  #draw() {
    const { node, position, study, isRetrying } = this.#desk;
    const { threats, pass, comment, promote, remove } = this.#buttons;
    if (isRetrying) this.#stepper.show(0, 0);
    else this.#stepper.show(node.ply, node.ply + node.sequel.length);
    threats.ariaPressed = String(this.#showsThreats);
    pass.hidden = !hasPass(study.ruleset);
    pass.disabled = Boolean(position && !position.moves.some(isPass));
    comment.ariaPressed = String(!this.editing.element.hidden);
    promote.disabled = !node.branch;
    remove.disabled = !node.move;
    this.#typed.inert = Boolean(position?.outcome);
    const opening = "Move either side to explore, or import a game.";
    const told = node.move?.text ?? (node.children.length > 0 ? "The starting position." : opening);
    this.#story.replaceChildren(told, " ", el("b", { class: "story-ending" }, position?.outcome?.text));
    if (position) {
      const countdown = countdownText(position.countdown, study.ruleset);
      this.#countdown.replaceChildren(...(countdown ? [icon("hourglass"), countdown] : []));
    }
    this.#drawFork();
  }

  #drawFork() {
    const { children } = this.#desk.node;
    const choices = children.length > 1 ? children : [];
    const labels = choices.map((child) => child.name + glyphsOf(child));
    const key = [this.#desk.entry.id, ...choices.map(({ id }) => id), ...labels].join();
    if (this.#fork.dataset.key === key) return;
    this.#fork.dataset.key = key;
    this.#fork.replaceChildren(
      ...choices.map((child, index) => button(labels[index], () => this.#desk.goTo(child))),
    );
  }
}
