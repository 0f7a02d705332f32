// The design's state, and every change to it.

import { linkTo } from "../links.js";
import { KeptWork } from "../ui/kept-work.js";
import { explained } from "../words.js";
import { check } from "./check.js";
import { basesOf, differences, draftOf, fieldsOf, settingsOf } from "./values.js";

/** @import { Key, Outcome, Ruleset } from "../types.js" */
/** @import { Base, Draft, Faults } from "./values.js" */
/** @typedef {{ruleset: Ruleset, edits?: Draft}} Source A ruleset, and the fields that have been typed over it. */
/** @typedef {{variant: string, drafts: Record<string, Draft>}} Work With a draft for each game, so that a look at the other loses nothing. */

const RETRY_MS = 3000;

/** @extends {KeptWork<Work>} */
export class Design extends KeptWork {
  /** @type {Faults} */
  faults = {};
  /** @type {string | null} Why the rules could not be asked. */
  failure = null;
  /** @type {Outcome | null} Of a start that is already over. */
  outcome = null;
  /** Whether the rules have yet to answer about the draft. */
  isPending = false;
  #asking = new AbortController();
  #checked = Promise.resolve();

  /**
   * @param {Ruleset[]} offered The games and the presets.
   * @param {Key[]} keys
   * @param {Source} [linked] Left out if the address cannot be read.
   */
  constructor(offered, keys, linked) {
    const bases = basesOf(offered, keys);
    super("design", (earlier) =>
      linked || !earlier ? workOf(linked ?? { ruleset: bases[0] }, bases, earlier) : earlier,
    );
    this.bases = bases;
    this.presets = offered.filter(({ preset }) => preset);
    /**
     * The last that the rules accepted. While only the name or the start is refused, it has the rest of the draft.
     * @type {Ruleset}
     */
    this.ruleset = linked?.ruleset ?? this.base;
    this.derive();
  }

  get base() {
    return baseOf(this.work, this.bases);
  }

  get draft() {
    return this.work.drafts[this.work.variant];
  }

  get defaults() {
    return draftOf(this.base, this.base);
  }

  /** The keys of the rules that differ from the base game's. */
  get changes() {
    return Object.keys(settingsOf(this.draft, this.base).settings).filter((key) => key !== "name");
  }

  get isAccepted() {
    return !this.failure && Object.keys(this.faults).length === 0;
  }

  get isPlayable() {
    return this.isAccepted && !this.outcome;
  }

  /** The accepted ruleset, and after it each field that is not yet part of it. */
  get address() {
    const { ruleset, base, draft, isAccepted, isPending } = this;
    return linkTo(
      "/design",
      { ruleset },
      isAccepted && !isPending ? {} : differences(draft, draftOf(ruleset, base)),
    );
  }

  /** Waits for the rules' answer about the draft. */
  async settled() {
    while (this.isPending) await this.#checked;
  }

  /**
   * @param {string} label
   * @param {Source} source
   */
  load(label, source) {
    this.change(label, workOf(source, this.bases, this.work));
  }

  /** @param {Base} base */
  setBase(base) {
    const edits = { ...this.work.drafts[base.variant], name: this.draft.name };
    this.load(`Base it on ${base.title}`, { ruleset: base, edits });
  }

  /**
   * @param {string} label
   * @param {Draft} edits
   * @param {string} [run]
   */
  edit(label, edits, run) {
    const { variant, drafts } = this.work;
    this.change(label, { drafts: { ...drafts, [variant]: { ...this.draft, ...edits } } }, run);
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  type(key, text) {
    this.edit(fieldsOf(this.base)[key].label, { [key]: text }, key);
  }

  /**
   * @param {string} label
   * @param {string[]} keys
   */
  reset(label, keys) {
    this.edit(label, Object.fromEntries(keys.map((key) => [key, this.defaults[key]])));
  }

  /** @override */
  derive() {
    if (this.ruleset.variant !== this.work.variant) this.ruleset = this.base;
    this.isPending = true;
    this.#checked = this.#check();
  }

  async #check() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const { faults, ruleset = this.ruleset, outcome = null, failure } = await check(this, signal);
    if (signal.aborted) return;
    if (failure && failure.code !== "bad-request")
      setTimeout(() => signal.aborted || this.derive(), RETRY_MS);
    Object.assign(this, {
      faults,
      ruleset,
      outcome,
      failure: failure ? explained(failure) : null,
      isPending: false,
    });
    this.announce();
  }
}

/**
 * @param {{variant: string}} game
 * @param {Base[]} bases
 */
function baseOf({ variant }, bases) {
  return bases.find((base) => base.variant === variant) ?? bases[0];
}

/**
 * @param {Source} source
 * @param {Base[]} bases
 * @param {Work} [earlier]
 * @returns {Work}
 */
function workOf({ ruleset, edits = {} }, bases, earlier) {
  const { variant } = ruleset;
  const base = baseOf(ruleset, bases);
  const fields = Object.entries(draftOf(ruleset, base)).map(([key, text]) => [key, edits[key] ?? text]);
  const draft = Object.fromEntries(fields);
  if (draft.start === base.start) draft.start = "";
  return { variant, drafts: { ...earlier?.drafts, [variant]: draft } };
}
