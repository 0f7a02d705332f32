// A course: which lesson is open, the address that names it, and the way on.

/** @import { Ruleset } from "../types.js" */
/** @import { Lesson } from "./exercise.js" */
import { request } from "../api.js";
import { Board } from "../board/board.js";
import { el, part } from "../dom.js";
import { linkTo } from "../links.js";
import { enterGame } from "../new-game/dialog.js";
import { button } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { explained } from "../words.js";
import { Exercise } from "./exercise.js";
import { Panel } from "./panel.js";
import { isFinished, markFinished } from "./progress.js";

export class Classroom {
  #panel = new Panel();
  #links = [...document.querySelectorAll("[data-lesson]")];
  /** @type {Exercise | undefined} */
  #exercise;
  #board;
  #ruleset;
  #course;

  /** @param {{ruleset: Ruleset, course: {farewell: string, lessons: Lesson[]}}} data */
  constructor({ ruleset, course }) {
    this.#ruleset = ruleset;
    this.#course = course;
    this.#board = new Board(part("board"), {
      ruleset,
      onMove: ({ uci }) => this.#exercise?.attempt(uci),
      isExplained: true,
      onIllegal: (from, to) => this.#exercise?.explain(from, to),
    });
    for (const [index, link] of this.#links.entries()) {
      link.addEventListener("click", (event) => {
        if (!(event instanceof MouseEvent) || event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        this.#goTo(course.lessons[index]);
      });
    }
    addEventListener("popstate", () => this.#followAddress());
    this.#followAddress();
  }

  #followAddress() {
    const id = new URLSearchParams(location.search).get("lesson");
    const { lessons } = this.#course;
    const lesson = lessons.find((lesson) => lesson.id === id) ?? this.#unfinished[0] ?? lessons[0];
    history.replaceState(null, "", this.#addressOf(lesson));
    this.#open(lesson);
  }

  /** @param {Lesson} lesson */
  #goTo(lesson) {
    const address = this.#addressOf(lesson);
    if (address !== location.pathname + location.search) history.pushState(null, "", address);
    this.#open(lesson);
  }

  /** @param {Lesson} lesson */
  #addressOf({ id }) {
    return linkTo("/learn", { ruleset: this.#ruleset }, { lesson: id });
  }

  get #unfinished() {
    return this.#course.lessons.filter(({ id }) => !isFinished(this.#ruleset.variant, id));
  }

  /** @param {Lesson} lesson */
  #open(lesson) {
    const { lessons } = this.#course;
    const index = lessons.indexOf(lesson);
    for (const [other, link] of this.#links.entries()) link.ariaCurrent = other === index ? "step" : null;
    this.#exercise?.leave();
    this.#board.setArrows([]);
    this.#panel.introduce(`${index + 1} of ${lessons.length}`, lesson.title, lesson.rule);
    const { variant } = this.#ruleset;
    const onSolved = () => this.#finish(lesson);
    this.#exercise = new Exercise({ board: this.#board, panel: this.#panel, variant, onSolved }, lesson);
    this.#exercise.begin();
  }

  /** @param {Lesson} lesson */
  #finish(lesson) {
    markFinished(this.#ruleset.variant, lesson.id);
    const { lessons } = this.#course;
    const next = lessons[lessons.indexOf(lesson) + 1];
    const onward = next
      ? button("Next lesson", () => this.#goTo(next), { kind: "primary" })
      : button("Finish", () => this.#graduate(), { kind: "primary" });
    this.#panel.offer(
      onward,
      button("Again", () => this.#open(lesson), { symbol: "takeback" }),
    );
    this.#panel.leadOn();
  }

  #graduate() {
    const ruleset = this.#ruleset;
    const [skipped] = this.#unfinished;
    for (const link of this.#links) link.ariaCurrent = null;
    this.#board.show({ fen: ruleset.start });
    this.#panel.introduce(ruleset.title, "You are ready to play", this.#course.farewell);
    const play = oneAtATime(() => this.#startGame());
    this.#panel.offer(
      button("Play the engine at level 1", play, { kind: "primary wide", symbol: "engine" }),
      el("a", { class: "button wide", href: linkTo("/puzzles", { ruleset }) }, "Solve puzzles"),
      skipped && button(`You skipped “${skipped.title}”`, () => this.#goTo(skipped), { kind: "quiet wide" }),
    );
  }

  async #startGame() {
    const body = { variant: this.#ruleset.variant, opponent: "engine", level: 1, color: "white" };
    await request("/games", { body }).then(enterGame, (error) => this.#panel.say(explained(error), "wrong"));
  }
}
