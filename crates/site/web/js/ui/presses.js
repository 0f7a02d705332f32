// A press acts only on what the person has had time to see.
//
// After a press on a control, a shield (see site.css) covers that spot, so the second half of a double click or
// tap lands on nothing, whatever has moved under it. Controls inside `data-repeats` are for pressing in bursts.

/** The usual longest gap in a double click. */
const SEEING_MS = 500;
const SHIELD_PX = { mouse: 24, finger: 56 };
const CONTROLS = "button, a, summary, [type=radio], [type=checkbox], [role=button], [role=tab], dialog";
const CARRIED = "hpchess.shield";

const root = document.documentElement;
let spot = { x: 0, y: 0, size: 0, until: 0 };
let lowering = 0;

export function guardPresses() {
  const early = { capture: true };
  addEventListener("pointerdown", notePress, early);
  // Nor may a press on the shield move the focus, or select text.
  addEventListener("mousedown", (event) => isShielded(event) && event.preventDefault(), early);
  addEventListener("click", (event) => event.detail > 0 && isSingleShot(event) && shieldPress(), early);
  // A key that is held down would go on to press whatever has the focus next.
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && isSingleShot(event) && event.preventDefault(),
    early,
  );
  carryAcrossPages();
}

/** Covers the spot that was last pressed. A click on a control does this by itself. */
export function shieldPress(until = Date.now() + SEEING_MS) {
  spot.until = until;
  root.style.setProperty("--shield", `${spot.y - spot.size / 2}px auto auto ${spot.x - spot.size / 2}px`);
  root.style.setProperty("--shield-size", `${spot.size}px`);
  root.classList.add("shielded");
  clearTimeout(lowering);
  lowering = setTimeout(() => root.classList.remove("shielded"), until - Date.now());
}

/** @param {Event} event Whether it landed on the shield, which belongs to the page, a dialog or a menu. */
export function isShielded({ target }) {
  const isHolder = target instanceof Element && target.matches(":root, :modal, :popover-open");
  return isHolder && root.classList.contains("shielded");
}

/**
 * For a control that has appeared or changed its meaning unasked: a finger may be on its way to what was there.
 * @template {Element} T
 * @param {T} element
 */
export function arrive(element) {
  element.animate({ pointerEvents: ["none", "none"] }, SEEING_MS);
  return element;
}

/**
 * @template {unknown[]} Given
 * @param {(...given: Given) => Promise<unknown>} action
 * @returns {(...given: Given) => Promise<void>} The same, but doing nothing while it is already under way.
 */
export function oneAtATime(action) {
  let isUnderWay = false;
  return async (...given) => {
    if (isUnderWay) return;
    isUnderWay = true;
    await action(...given).finally(() => {
      isUnderWay = false;
    });
  };
}

/** @param {PointerEvent} event */
function notePress(event) {
  if (isShielded(event)) return;
  const size = event.pointerType === "mouse" ? SHIELD_PX.mouse : SHIELD_PX.finger;
  spot = { x: event.clientX, y: event.clientY, size, until: 0 };
}

/** @param {Event} event */
function isSingleShot(event) {
  const { target } = event;
  if (!(target instanceof Element) || target.closest("[data-repeats]") || isShielded(event)) return false;
  // A dialog counts for its backdrop alone.
  const control = target.closest(CONTROLS);
  return control instanceof HTMLDialogElement ? control === target : control !== null;
}

/** A link can open the next page between the two halves of a double click. */
function carryAcrossPages() {
  try {
    const store = sessionStorage;
    addEventListener(
      "pagehide",
      () => spot.until > Date.now() && store.setItem(CARRIED, JSON.stringify(spot)),
    );
    spot = JSON.parse(store.getItem(CARRIED) ?? "null") ?? spot;
    store.removeItem(CARRIED);
    if (spot.until > Date.now()) shieldPress(spot.until);
  } catch {
    // With storage turned off, the shield stays with its page.
  }
}
