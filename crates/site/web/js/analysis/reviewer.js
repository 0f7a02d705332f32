// Has each move of the main line judged, and writes the verdicts into the tree. It takes up where it left off.

/** @import { Desk } from "./desk.js" */
/** @import { TreeNode } from "./tree.js" */
/** @import { Verdict } from "./types.js" */
import { askRules, requestLines } from "../api.js";
import { explained } from "../words.js";
import { annotate } from "./notes.js";

/** Verdicts come faster than a long game can be drawn and saved. */
const REDRAW_MS = 300;

export class Reviewer {
  /** @type {{last: TreeNode, stream: AbortController} | null} */
  #run = null;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    desk.on(["close"], () => this.#halt());
    desk.on(["open", "edit", "visibility"], () => this.#follow());
    this.#follow();
  }

  #halt() {
    this.#run?.stream.abort();
    this.#run = null;
  }

  /** Starts, stops or restarts the stream, to suit the main line as it is now. */
  #follow() {
    const { study, isVisible } = this.#desk;
    if (!study.isReviewing || !isVisible) return this.#halt();
    const line = study.mainLine;
    const last = line.at(-1) ?? study.root;
    if (this.#run?.last === last) return;
    this.#halt();
    const run = { last, stream: new AbortController() };
    const { signal } = run.stream;
    this.#run = run;
    this.#judge(line, signal)
      .catch((error) => signal.aborted || this.#fail(error))
      .then(() => signal.aborted || this.#desk.setReviewing(false));
  }

  /** @param {unknown} error */
  #fail(error) {
    const action = { label: "Try again", act: () => this.#desk.setReviewing(true) };
    this.#desk.notice.show(`The review stopped. ${explained(error)}`, { isError: true, action });
  }

  /**
   * @param {TreeNode[]} line
   * @param {AbortSignal} signal
   */
  async #judge(line, signal) {
    const { study } = this.#desk;
    const from_ply = line.findIndex(({ verdict }) => !verdict);
    if (from_ply < 0) return;
    const question = study.question(line[line.length - 1]);
    let drawnAt = 0;
    for await (const verdict of requestLines("/review", { body: { ...question, from_ply }, signal })) {
      const node = line[verdict.ply];
      if (node.verdict) continue;
      if (verdict.judgement) await this.#addBetterLine(node, verdict, signal);
      annotate(node, verdict);
      if (performance.now() - drawnAt < REDRAW_MS) continue;
      this.#desk.tell("edit");
      drawnAt = performance.now();
    }
    if (line.some(({ verdict }) => !verdict)) throw new Error("the server closed the connection");
  }

  /**
   * @param {TreeNode} node
   * @param {Verdict} verdict
   * @param {AbortSignal} signal
   */
  async #addBetterLine({ parent }, { best }, signal) {
    const { study } = this.#desk;
    const moves = best.moves.map(({ uci }) => uci);
    if (!parent || parent.children.some(({ move }) => move?.uci === moves[0])) return;
    const question = { ruleset: study.ruleset.toml, fen: parent.fen, moves, history_from: 0 };
    const { history } = await askRules(question, signal);
    signal.throwIfAborted();
    study.grow(parent, history);
  }
}
