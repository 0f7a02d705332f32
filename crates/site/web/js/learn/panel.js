// The words beside the board: the rule and the task, then the verdict on a try, with what can be done next.

/** @import { Child } from "../dom.js" */
import { el, part } from "../dom.js";
import { arrive } from "../ui/presses.js";

export class Panel {
  #brief = part("brief");
  #coach = part("coach");
  #task = el("p", { class: "task", "aria-live": "polite" });
  #verdict = el("p", { class: "verdict", role: "status" });
  #actions = el("div", { class: "lesson-actions" });

  constructor() {
    this.#coach.append(this.#verdict, this.#actions);
  }

  /**
   * @param {string} place Where this is in the course.
   * @param {string} title
   * @param {string} text
   */
  introduce(place, title, text) {
    const heading = el("h1", { tabindex: -1 }, title);
    const isFirst = !this.#brief.hasChildNodes();
    this.#task.textContent = "";
    this.#brief.replaceChildren(
      el("header", {}, heading, el("p", { class: "soft" }, place)),
      el("p", {}, text),
      this.#task,
    );
    this.say("");
    this.offer();
    document.title = `${title} · Learn · hpchess`;
    if (!isFirst) heading.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {string} task */
  assign(task) {
    if (this.#task.textContent !== task) this.#task.textContent = task;
  }

  /**
   * @param {string} text
   * @param {"right" | "wrong" | "hint"} [tone]
   * @param {string} [lead] A word or two, so that colour is not the only sign.
   */
  say(text, tone, lead) {
    this.#verdict.dataset.tone = tone ?? "";
    this.#verdict.replaceChildren(...(lead ? [el("b", {}, lead), " "] : []), text);
    this.#verdict.classList.toggle("silent", !text);
    if (text) this.#verdict.scrollIntoView({ block: "nearest" });
  }

  /** @param {Child[]} actions Those that are on offer already stay as they are, with the focus. */
  offer(...actions) {
    const offered = actions.filter((action) => action instanceof HTMLElement);
    const shown = [...this.#actions.children];
    if (offered.length === shown.length && offered.every((action, index) => action === shown[index])) return;
    this.#actions.replaceChildren(...offered);
    arrive(this.#actions);
  }

  /** Gives the focus to the first action. */
  leadOn() {
    this.#actions.querySelector("button")?.focus({ preventScroll: true });
    this.#coach.scrollIntoView({ block: "nearest" });
  }
}
