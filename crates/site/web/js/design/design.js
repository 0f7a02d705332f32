// The design's state, and every change to it.

import { linkTo } from "../links.js";
import { KeptWork } from "../ui/kept-work.js";
import { explained } from "../words.js";
import { check, OVER } from "./check.js";
import { followShelving, savedAs } from "./shelf.js";
import { DRAWN, draftOf, fieldsOf, pieceName, plainText, resolvedText, textOf, UNNAMED } from "./values.js";

/** @import { Base, Key, Ruleset } from "../types.js" */
/** @import { Reading } from "./check.js" */
/** @import { Saved, Shelving } from "./shelf.js" */
/** @import { Draft, Faults, Fields } from "./values.js" */
/** @typedef {{ruleset: Ruleset, edits?: Draft}} Source A ruleset, and the fields that have been typed over it. */
/**
 * @typedef {object} Work
 * @property {Base} variant
 * @property {Record<string, Draft>} drafts One for each base, so that a look at another loses nothing.
 * @property {Shelving} [shelving] The latest change to this browser's designs, so that Undo reaches them too.
 */

const RETRY_MS = 3000;

/** @extends {KeptWork<Work>} */
export class Design extends KeptWork {
  /** @type {Faults} */
  faults = {};
  /** @type {string | null} Why the rules could not be asked. */
  failure = null;
  /** Whether the rules have yet to answer about the draft. */
  isPending = false;
  #asking = new AbortController();
  #checked = Promise.resolve();
  #shelving = this.work.shelving;

  /**
   * @param {Ruleset[]} offered The bases and the presets.
   * @param {Key[]} keys
   * @param {Source} [linked] Left out if the address cannot be read.
   */
  constructor(offered, keys, linked) {
    const fields = fieldsOf(keys);
    super("design", (earlier) =>
      linked || !earlier ? workOf(linked ?? { ruleset: offered[0] }, fields, earlier) : earlier,
    );
    this.offered = offered;
    this.fields = fields;
    this.bases = offered.filter(({ name, variant }) => name === variant);
    /** The last that the rules accepted, which lacks whatever they refuse of the draft. */
    this.reading = this.#readingOf(linked?.ruleset ?? this.base);
    this.derive();
  }

  get base() {
    return this.bases.find(({ variant }) => variant === this.work.variant) ?? this.bases[0];
  }

  get draft() {
    return this.work.drafts[this.work.variant];
  }

  get ruleset() {
    return this.reading.ruleset;
  }

  get isAccepted() {
    return !this.failure && Object.keys(this.faults).length === 0;
  }

  /** Each names its key as the form does. A start that is already over is more than a warning, and is told apart. */
  get warnings() {
    const warnings = this.isAccepted ? this.reading.warnings.filter(({ kind }) => kind !== OVER) : [];
    return warnings.map(({ key, message }) => ({
      key,
      message: key?.includes(".") ? message.replace(key, () => `“${this.labelOf(key)}”`) : message,
    }));
  }

  get isPlayable() {
    return this.isAccepted && !this.reading.outcome;
  }

  /** The accepted ruleset, and after it each field that is not yet part of it. */
  get address() {
    const { ruleset, draft, reading, faults } = this;
    const isUnread = (/** @type {string} */ path) =>
      path in faults || reading.given[path] !== (path in draft ? this.#plain(path) : undefined);
    const unread = Object.keys(this.fields).filter(isUnread);
    return linkTo(
      "/design",
      { ruleset },
      Object.fromEntries(unread.map((path) => [path, this.textOf(path)])),
    );
  }

  /** @param {string} path That of a piece's key names the piece. */
  labelOf(path) {
    const { role, side, label } = this.fields[path];
    return role ? `${pieceName(role, side, this.ruleset)} ${label}` : label;
  }

  /**
   * What a field shows.
   * @param {string} path
   * @returns {string}
   */
  textOf(path) {
    return this.draft[path] ?? (this.fields[path].type === "text" ? "" : this.fallbackOf(path));
  }

  /**
   * What a field would have if it were left out. Where that can hang on other keys, it is what the rules last said.
   * @param {string} path
   * @returns {string}
   */
  fallbackOf(path) {
    const field = this.fields[path];
    const shared = field.side && path.slice(field.side.length + 1);
    if (shared && shared in this.draft) return this.#plain(shared) ?? this.fallbackOf(shared);
    const mayHang = field.role ? field.type === "number" : field.type === "switch";
    const isGiven = (/** @type {string} */ other) => other.endsWith(shared || path);
    const isKnown = mayHang && !Object.keys(this.reading.given).some(isGiven);
    return isKnown ? resolvedText(field, this.ruleset) : textOf(field.defaults[this.base.variant]);
  }

  /** @param {string} path Whether the draft gives it a value that it would not have anyway. */
  isChanged(path) {
    const text = path in this.draft ? this.#plain(path) : undefined;
    return text !== undefined && (text !== this.fallbackOf(path) || path in this.faults);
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
    this.change(label, workOf(source, this.fields, this.work));
  }

  /**
   * @param {string} label
   * @param {Base} variant
   * @param {Draft} draft
   * @param {string} [run]
   */
  setDraft(label, variant, draft, run) {
    this.change(label, { variant, drafts: { ...this.work.drafts, [variant]: draft } }, run);
  }

  /** @param {Ruleset} base */
  setBase({ variant, title }) {
    const { name: _, ...draft } = this.work.drafts[variant] ?? {};
    const { name } = this.draft;
    this.setDraft(`Base it on ${title}`, variant, { ...draft, ...(name && { name }) });
  }

  /**
   * @param {string} label
   * @param {Record<string, string | undefined>} edits One with no text takes its field out of the draft.
   * @param {string} [run]
   */
  edit(label, edits, run) {
    const entries = Object.entries({ ...this.draft, ...edits }).filter(([, text]) => text !== undefined);
    this.setDraft(label, this.work.variant, /** @type {Draft} */ (Object.fromEntries(entries)), run);
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  type(path, text) {
    this.edit(this.labelOf(path), { [path]: text }, path);
  }

  /**
   * For a value that is picked, not typed. Picking the usual one again leaves it to the rules.
   * @param {string} path
   * @param {string} text
   */
  pick(path, text) {
    const isUsual = path in this.draft && text === this.fallbackOf(path);
    this.edit(this.labelOf(path), { [path]: isUsual ? undefined : text });
  }

  /**
   * @param {string} label
   * @param {string[]} paths
   */
  reset(label, paths) {
    this.edit(label, Object.fromEntries(paths.map((path) => [path, undefined])));
  }

  /**
   * Changes this browser's designs.
   * @param {string} label
   * @param {string} name
   * @param {Saved | null} saved Null deletes it.
   * @param {Draft} [draft] To work on from then on.
   */
  shelve(label, name, saved, draft = this.draft) {
    const { variant, drafts, shelving } = this.work;
    const step = (shelving?.step ?? 0) + 1;
    this.change(label, {
      drafts: { ...drafts, [variant]: draft },
      shelving: { step, name, before: savedAs(name), after: saved },
    });
  }

  /** @override */
  derive() {
    followShelving(this.#shelving, this.work.shelving);
    this.#shelving = this.work.shelving;
    if (this.ruleset.variant !== this.work.variant) this.reading = this.#readingOf(this.base);
    this.isPending = true;
    this.#checked = this.#check();
  }

  async #check() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const { faults, reading = this.reading, failure } = await check(this, signal);
    if (signal.aborted) return;
    if (failure && failure.code !== "bad-request")
      setTimeout(() => signal.aborted || this.derive(), RETRY_MS);
    const isRead = reading !== this.reading;
    Object.assign(this, { faults, reading, failure: failure ? explained(failure) : null, isPending: false });
    if (isRead) this.#spellDrawnMoves();
    this.announce();
  }

  /** It is no change of the design, so it is no step to undo. */
  #spellDrawnMoves() {
    for (const [path, text] of Object.entries(this.draft)) {
      if (!text.startsWith(DRAWN) || this.fields[path].type !== "betza" || path in this.faults) continue;
      this.draft[path] = this.reading.given[path] = resolvedText(this.fields[path], this.ruleset);
    }
  }

  /** @param {string} path One that the draft has. */
  #plain(path) {
    return plainText(this.fields[path], this.draft[path]);
  }

  /**
   * @param {Ruleset} ruleset
   * @returns {Reading}
   */
  #readingOf(ruleset) {
    return { ruleset, given: draftOf(ruleset, this.fields), warnings: [], blows: null, outcome: null };
  }
}

/**
 * @param {Source} source
 * @param {Fields} fields
 * @param {Work} [earlier]
 * @returns {Work}
 */
function workOf({ ruleset, edits = {} }, fields, earlier) {
  const { variant } = ruleset;
  const typed = Object.entries(edits).filter(([path]) => Object.hasOwn(fields, path));
  const draft = { ...draftOf(ruleset, fields), ...Object.fromEntries(typed) };
  if (draft.start === fields.start.defaults[variant]) delete draft.start;
  if (draft.name === UNNAMED) delete draft.name;
  return { ...earlier, variant, drafts: { ...earlier?.drafts, [variant]: draft } };
}
