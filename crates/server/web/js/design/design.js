// The design's state, and what the rules make of it. The views read it and listen for "change".

import { ApiError, readRuleset } from "../api.js";
import { linkTo } from "../links.js";
import { differences, draftOf, tomlOf } from "./draft.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{key: string | undefined, message: string}} Refusal With the field at fault, if there is one. */

const RETRY_MS = 3000;

export class Design extends EventTarget {
  /** @type {Draft} */
  draft = {};
  /** @type {Refusal | null} */
  refusal = null;
  /** Whether the rules have yet to answer about the draft. */
  isPending = false;
  /** @type {Map<Ruleset, Draft>} Kept so that a look at the other game loses nothing. */
  #shelved = new Map();
  #asking = new AbortController();
  #checked = Promise.resolve();

  /** @param {Ruleset[]} offered The games and the presets. */
  constructor(offered) {
    super();
    this.bases = offered.filter(({ builtin }) => builtin);
    this.presets = offered.filter(({ preset }) => preset);
    this.base = this.bases[0];
    /** The last that the rules accepted. While only the start is refused, it has the rest of the draft. */
    this.ruleset = this.base;
    this.draft = this.defaults;
  }

  get defaults() {
    return draftOf(this.base, this.base);
  }

  /** The keys of the rules that differ from the base game's. */
  get changes() {
    const changed = differences({ ...this.draft, name: "" }, this.defaults);
    return Object.keys(changed).filter((key) => changed[key].trim());
  }

  /** The accepted ruleset, and after it each field that is not yet part of it. */
  get address() {
    const { ruleset, base, draft, refusal, isPending } = this;
    return linkTo(
      "/design",
      { ruleset },
      refusal || isPending ? differences(draft, draftOf(ruleset, base)) : {},
    );
  }

  /** @returns {Promise<Ruleset | null>} What the form describes, once the rules have answered, or null if refused. */
  async accepted() {
    while (this.isPending) await this.#checked;
    return this.refusal ? null : this.ruleset;
  }

  /** @param {() => void} render Called now, and after each change. */
  watch(render) {
    this.addEventListener("change", render);
    render();
  }

  /**
   * @param {Ruleset} ruleset
   * @param {Draft} [edits]
   */
  load(ruleset, edits = {}) {
    this.#shelved.set(this.base, this.draft);
    this.base = this.bases.find(({ variant }) => variant === ruleset.variant) ?? this.base;
    this.ruleset = ruleset;
    this.refusal = null;
    this.draft = draftOf(ruleset, this.base);
    this.edit(Object.fromEntries(Object.entries(edits).filter(([key]) => Object.hasOwn(this.draft, key))));
  }

  /** @param {Ruleset} base */
  setBase(base) {
    this.load(base, { ...this.#shelved.get(base), name: this.draft.name });
  }

  /** @param {Draft} edits */
  edit(edits) {
    this.draft = { ...this.draft, ...edits };
    this.isPending = true;
    this.#checked = this.#check();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string[]} keys */
  reset(keys) {
    this.edit(Object.fromEntries(keys.map((key) => [key, this.defaults[key]])));
  }

  async #check() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const whole = await this.#read(this.draft, signal);
    // The editor needs the numbers in order to mend the start.
    const rest =
      whole.refusal?.key === "start" ? await this.#read({ ...this.draft, start: "" }, signal) : whole;
    if (signal.aborted) return;
    this.ruleset = rest.ruleset ?? this.ruleset;
    this.refusal = rest.refusal ?? whole.refusal ?? null;
    this.isPending = false;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Draft} draft
   * @param {AbortSignal} signal
   * @returns {Promise<{ruleset?: Ruleset, refusal?: Refusal}>}
   */
  async #read(draft, signal) {
    const { text, keys } = tomlOf(draft, this.base);
    // A preset keeps its name only for as long as nothing of it is changed.
    const preset = this.presets.find(
      (one) => one.variant === this.base.variant && tomlOf(draftOf(one, this.base), this.base).text === text,
    );
    if (preset) return { ruleset: preset };
    try {
      return await readRuleset({ text }, signal);
    } catch (error) {
      if (signal.aborted) return {};
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "bad-request") setTimeout(() => signal.aborted || this.edit({}), RETRY_MS);
      const [prefix = "", line] = error.message.match(/^line (\d+): (?:start: )?/) ?? [];
      return { refusal: { key: keys[Number(line) - 1], message: error.message.slice(prefix.length) } };
    }
  }
}
