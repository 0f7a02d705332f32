// The puzzles page: which puzzle is open, and the parts that show it.

/** @import { Puzzle, PuzzleSet } from "./sets.js" */
import { Board } from "../board/board.js";
import { part } from "../dom.js";
import { recall, remember } from "../storage.js";
import { explained } from "../words.js";
import { About } from "./about.js";
import { Attempt } from "./attempt.js";
import { Overview } from "./overview.js";
import { Panel } from "./panel.js";
import { nextOf } from "./progress.js";
import { addressOf, GAMES, hasOwnSet, loadSet, OWN } from "./sets.js";

const DEFAULT_SET = "hitpoint";

class PuzzlesPage {
  #about = new About(part("about"), (name) => this.#visit(() => this.#choose(name)));
  #overview = new Overview(part("overview"), (puzzle) => this.#goTo(puzzle));
  /** @type {{board: Board, panel: Panel} | undefined} Made once a ruleset is known. */
  #stage;
  /** @type {{set: PuzzleSet, attempt: Attempt} | undefined} */
  #open;
  #visits = 0;

  followAddress() {
    const { variant, set, ruleset, id } = Object.fromEntries(new URLSearchParams(location.search));
    const isKnown = (/** @type {string} */ name) =>
      Object.hasOwn(GAMES, name) || (name === OWN && hasOwnSet());
    const asked = set ?? variant;
    const name = [asked, recall("puzzles.set", "")].find(isKnown) ?? DEFAULT_SET;
    const refusal = ruleset
      ? "no puzzles are shipped for that ruleset. Mine some with hpchess puzzles, and open the file here"
      : asked &&
        asked !== name &&
        `there is no set of puzzles called "${asked}" here. Only our two games come with puzzles, but hpchess puzzles mines them for any`;
    const choose = async () => ({ ...(await this.#choose(name, id)), ...(refusal && { refusal }) });
    // A kept file that cannot be played must not leave the page with no puzzle.
    const fallBack = async (/** @type {unknown} */ error) => {
      if (name !== OWN || this.#open) throw error;
      return { ...(await this.#choose(DEFAULT_SET)), refusal: explained(error) };
    };
    this.#visit(() => choose().catch(fallBack), true);
  }

  /**
   * @param {string} name
   * @param {string} [id]
   */
  async #choose(name, id) {
    const set = await loadSet(name);
    const named = set.puzzles.find((puzzle) => puzzle.id === id);
    const refusal = id && !named ? "that link names no puzzle of this set, so here is another" : "";
    return { set, puzzle: named ?? nextOf(set.puzzles), refusal: set.warning || refusal };
  }

  /** @param {Puzzle} [puzzle] By default, the next. */
  #goTo(puzzle) {
    if (!this.#open) return;
    const { set, attempt } = this.#open;
    this.#visit(async () => ({ set, puzzle: puzzle ?? nextOf(set.puzzles, attempt.puzzle) }));
  }

  /**
   * Opens a puzzle, unless a later choice overtakes it. If it fails, the one that is open stays.
   * @param {() => Promise<{set: PuzzleSet, puzzle: Puzzle, refusal?: string}>} choose
   * @param {boolean} [isInHistory]
   */
  async #visit(choose, isInHistory = false) {
    const visit = ++this.#visits;
    try {
      const { set, puzzle, refusal } = await choose();
      this.#stage ??= this.#build(set);
      const attempt = await Attempt.load(puzzle, set.ruleset, this.#stage.board, () => this.#draw());
      if (visit !== this.#visits) return;
      const isSame = isInHistory || puzzle.id === this.#open?.attempt.puzzle.id;
      history[isSame ? "replaceState" : "pushState"](null, "", addressOf(set, puzzle));
      this.#begin(set, attempt);
      if (refusal) this.#about.complain(refusal);
    } catch (error) {
      if (visit === this.#visits) this.#about.complain(error);
    }
  }

  /**
   * @param {PuzzleSet} set
   * @param {Attempt} attempt
   */
  #begin(set, attempt) {
    this.#open?.attempt.stop();
    this.#open = { set, attempt };
    remember("puzzles.set", set.name);
    part("panel").hidden = false;
    part("overview").hidden = false;
    this.#about.open(set, attempt.puzzle);
    this.#overview.open(set, attempt.puzzle);
    this.#stage?.panel.open(attempt);
    part("board").scrollIntoView({ block: "nearest" });
    attempt.begin();
  }

  /** @param {PuzzleSet} set */
  #build({ ruleset }) {
    const board = new Board(part("board"), {
      ruleset,
      onMove: (move) => this.#open?.attempt.play(move),
      onPress: (square) => void this.#open?.attempt.reachFor(square),
    });
    const go = { next: () => this.#goTo(), restart: () => this.#goTo(this.#open?.attempt.puzzle) };
    return { board, panel: new Panel(part("panel"), board, go) };
  }

  #draw() {
    this.#stage?.panel.show();
    this.#overview.refresh();
  }
}

const page = new PuzzlesPage();
page.followAddress();
addEventListener("popstate", () => page.followAddress());
