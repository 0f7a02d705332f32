// Asks the rules about each position that the editor comes to. The views listen for "change".

import { ApiError, askRules } from "../api.js";
import { RIGHTS, refusedFields, soundFen } from "./draft.js";

/** @import { Position } from "../types.js" */
/** @import { Editor, Work } from "./editor.js" */

const RETRY_MS = 3000;

export class Judge extends EventTarget {
  /** @type {ApiError | null} */
  refusal = null;
  /** The castling rights that fit the board. */
  possibleRights = RIGHTS;
  /** @type {Position | null} */
  #position = null;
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

  /** Typed text may be in a form that only the rules can read, so they answer first. */
  get mayBlameFields() {
    return !this.#editor.work.isTyped || (this.isCurrent && !this.#position);
  }

  /** The labels of the fields that are refused. */
  get refusedFields() {
    return this.mayBlameFields ? refusedFields(this.#editor.draft) : [];
  }

  /** Null while the position, or any field of it, is refused. */
  get position() {
    return this.refusedFields.length === 0 ? this.#position : null;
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
    // Each field tells of its own fault, which must not hide one of the board's.
    const fen = work.isTyped ? work.fen : soundFen(draft, ruleset);
    try {
      const position = await ask(fen);
      // The rules drop the rights that do not fit, so asking for all four shows which do.
      const withAllRights = position.fen.split(" ").with(2, RIGHTS).join(" ");
      const widest = ruleset.castling && withAllRights !== position.fen ? await ask(withAllRights) : position;
      signal.throwIfAborted();
      this.#position = position;
      Object.assign(this, { refusal: null, possibleRights: widest.fen.split(" ")[2] });
      if (work.isTyped) this.#editor.readAs(position.fen);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "bad-request") setTimeout(() => signal.aborted || this.#ask(), RETRY_MS);
      this.#position = null;
      Object.assign(this, { refusal: error, possibleRights: RIGHTS });
    }
    this.#judged = work;
    this.dispatchEvent(new Event("change"));
  }
}
