// Which set and puzzle this is, with the ways to change set, read the rules and share the puzzle.

/** @import { Puzzle, PuzzleSet } from "./sets.js" */
import { el } from "../dom.js";
import { choices, fileButton } from "../forms.js";
import { button } from "../ui/buttons.js";
import { fetchedLater } from "../ui/later.js";
import { explained, rulesetTitle } from "../words.js";
import { GAMES, hasOwnSet, keepOwnSet, MAX_FILE_BYTES, OWN } from "./sets.js";

const fetchRules = fetchedLater(() => import("../ui/rules-card.js"));
const fetchShare = fetchedLater(() => import("./share.js"));

export class About {
  #title = el("h1", {}, "Puzzles");
  #place = el("p", { class: "soft" });
  #sets = el("div");
  #problem = el("p", { class: "notice error", role: "alert" });
  /** @type {{set: PuzzleSet, puzzle: Puzzle} | undefined} */
  #shown;
  #share = button("Share", () => this.#openShare().catch((error) => this.complain(error)), {
    symbol: "link",
  });

  /**
   * @param {HTMLElement} element
   * @param {(name: string) => void} onSet
   */
  constructor(element, onSet) {
    const onError = (/** @type {unknown} */ error) => this.complain(error);
    const onText = (/** @type {string} */ text) => keepOwnSet(text).then(() => onSet(OWN), onError);
    const tools = el(
      "div",
      { class: "puzzle-tools" },
      button("Rules", () => this.#openRules().catch(onError), { symbol: "rules" }),
      this.#share,
      fileButton("Open file", { accept: ".json", maxBytes: MAX_FILE_BYTES, onText, onError }),
    );
    element.append(el("div", {}, this.#title, this.#place), this.#sets, tools, this.#problem);
    this.#sets.addEventListener(
      "change",
      ({ target }) => target instanceof HTMLInputElement && onSet(target.value),
    );
    this.#offerSets("");
  }

  /**
   * @param {PuzzleSet} set
   * @param {Puzzle} puzzle
   */
  open(set, puzzle) {
    this.#shown = { set, puzzle };
    this.#title.textContent = `Puzzle ${set.puzzles.indexOf(puzzle) + 1}`;
    this.#place.textContent = `${rulesetTitle(set.ruleset)}, easiest first`;
    this.#problem.textContent = "";
    this.#offerSets(set.name);
    document.title = `${this.#title.textContent} · ${rulesetTitle(set.ruleset)} · hpchess`;
  }

  /** @param {unknown} error */
  complain(error) {
    this.#problem.textContent = explained(error);
    this.#offerSets(this.#shown?.set.name ?? "");
    this.#problem.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} chosen */
  #offerSets(chosen) {
    const sets = Object.entries(hasOwnSet() ? { ...GAMES, [OWN]: "File" } : GAMES);
    if (this.#sets.querySelectorAll("input").length !== sets.length) {
      this.#sets.replaceChildren(choices("Game", "set", sets, chosen));
    }
    for (const input of this.#sets.querySelectorAll("input")) input.checked = input.value === chosen;
  }

  async #openRules() {
    const { openRules } = await fetchRules();
    if (this.#shown && !document.querySelector("dialog")) openRules(this.#shown.set.ruleset);
  }

  async #openShare() {
    const { openShare } = await fetchShare();
    if (this.#shown && !document.querySelector("dialog")) openShare(this.#shown.set, this.#shown.puzzle);
  }
}
