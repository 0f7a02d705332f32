// Work that a page must not lose: each change to it can be undone, and the tab keeps it over a reload.

import { UndoHistory } from "./undo.js";

const PREFIX = "hpchess.";
const RETRY_MS = 1000;

/**
 * The views read it and listen for "change".
 * @template Work Plain data, which survives JSON.
 */
export class KeptWork extends EventTarget {
  #key;
  /** A run of typing ends when the focus moves. */
  #visit = 0;
  #addressRetry = 0;
  #before = "";

  /**
   * @param {string} page
   * @param {(earlier?: Work) => Work} linked What the address names, given what the tab was last working on.
   */
  constructor(page, linked) {
    super();
    this.#key = `work.${page}`;
    /** @type {{address: string, before?: string, work: Work} | null} */
    const kept = recallInTab(this.#key);
    /** @type {Work} */
    this.work = kept?.work ?? linked();
    this.history = new UndoHistory({
      key: page,
      current: () => this.work,
      restore: (work) => this.#replace(work),
    });
    // At its own address the kept work stands, since it holds more than an address can.
    // A reload may have set out just before the address last changed.
    const isOwn = kept?.address === location.href || (kept?.before === location.href && isReload());
    const opened = kept && !isOwn ? linked(kept.work) : this.work;
    if (this.#differs(opened)) this.history.checkpoint("Open the page");
    this.work = opened;
    addEventListener("focusin", () => this.#visit++);
  }

  /** @param {() => void} render Called now, and after each change. */
  watch(render) {
    this.addEventListener("change", render);
    render();
  }

  /**
   * @param {string} label What Undo calls it.
   * @param {Partial<Work>} change
   * @param {string} [run] Changes in a row of the same run are undone together.
   */
  change(label, change, run) {
    const work = { ...this.work, ...change };
    if (!this.#differs(work)) return this.announce();
    this.history.checkpoint(label, { run: run && `${run} ${this.#visit}` });
    this.#replace(work);
  }

  /** @param {string} address One that opens the work as it stands. */
  keepAt(address) {
    clearTimeout(this.#addressRetry);
    const was = location.href;
    try {
      history.replaceState(null, "", address);
    } catch {
      // Safari refuses a burst of changes, as from a key held down.
      this.#addressRetry = setTimeout(() => this.keepAt(address), RETRY_MS);
    }
    if (was !== location.href) this.#before = was;
    keepInTab(this.#key, { address: location.href, before: this.#before, work: this.work });
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /** Brings whatever is worked out from the work up to date, before the views hear of a change. */
  derive() {}

  /** @param {Work} work */
  #replace(work) {
    this.work = work;
    this.derive();
    this.announce();
  }

  /** @param {Work} work */
  #differs(work) {
    return JSON.stringify(work) !== JSON.stringify(this.work);
  }
}

function isReload() {
  const [arrival] = performance.getEntriesByType("navigation");
  return arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
}

/**
 * @param {string} key
 * @returns {any} Null if nothing is kept.
 */
export function recallInTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keepInTab(key, value) {
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // With storage full or turned off, the address still holds the work.
  }
}
