// The time since the server read the clocks.

export class Stopwatch {
  #steady = performance.now();
  #wall = Date.now();
  /** @type {number | null} */
  #heldAt = null;

  /** The steady timer stops while a device sleeps, and the wall clock can be set back, so the greater counts. */
  get ms() {
    return this.#heldAt ?? Math.max(performance.now() - this.#steady, Date.now() - this.#wall);
  }

  get isHeld() {
    return this.#heldAt !== null;
  }

  /** Holds the reading. Let go, it counts the time between too. */
  set isHeld(isHeld) {
    this.#heldAt = isHeld ? this.ms : null;
  }
}
