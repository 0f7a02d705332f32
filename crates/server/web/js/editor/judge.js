// Asks the rules about each position that the editor comes to. The views listen for "change".

import { ApiError, askRules } from "../api.js";
import { fenOf, RIGHTS } from "./draft.js";

/** @import { Position } from "../types.js" */
/** @import { Editor, Work } from "./editor.js" */

const RETRY_MS = 3000;

export class Judge extends EventTarget {
  /** @type {Position | null} Null while the position is refused. */
  position = null;
  /** @type {Error | null} */
  refusal = null;
  /** The castling rights that fit the board. */
  possibleRights = RIGHTS;
  /** @type {Work | null} What the verdict is about. */
  #judged = null;
  #asking = new AbortController();
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    super();
    this.#editor = editor;
    /** @type {Work | undefined} */
    let asked;
    editor.watch(() => {
      if (editor.work !== asked) this.#ask();
      asked = editor.work;
    });
  }

  get isCurrent() {
    return this.#judged === this.#editor.work;
  }

  /** The editor's FEN: as the rules write it, once they have accepted it. */
  get fen() {
    return (this.isCurrent && this.position?.fen) || this.#editor.work.fen;
  }

  /** @param {() => void} render Called now, and after each change to the editor or the verdict. */
  watch(render) {
    this.addEventListener("change", render);
    this.#editor.watch(render);
  }

  async #ask() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const { work, draft, ruleset } = this.#editor;
    const ask = async (/** @type {string} */ fen) =>
      (await askRules({ ruleset: ruleset.toml, fen }, signal)).position;
    try {
      // The rules drop the rights that do not fit, so asking for all four shows which do.
      const withAllRights = fenOf({ ...draft, castling: RIGHTS }, ruleset);
      const position = await ask(work.fen);
      const widest = hasCastling(ruleset) && withAllRights !== work.fen ? await ask(withAllRights) : position;
      Object.assign(this, { position, refusal: null, possibleRights: widest.fen.split(" ")[2] });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "bad-request") setTimeout(() => signal.aborted || this.#ask(), RETRY_MS);
      const refusal = new Error(error.message.replace(/^fen: /, ""));
      Object.assign(this, { position: null, refusal, possibleRights: RIGHTS });
    }
    this.#judged = work;
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Work["ruleset"]} ruleset */
export function hasCastling({ variant }) {
  return variant === "hitpoint";
}
