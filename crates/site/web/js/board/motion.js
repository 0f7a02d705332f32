// Every movement on the board starts here, so that one setting stills them all.

export const SLIDE_MS = 190;

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersStillness() {
  return reduced.matches;
}

/**
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
export function motion(element, frames, duration) {
  const easing = "cubic-bezier(0.3, 0, 0.3, 1)";
  return element.animate(frames, { duration: prefersStillness() ? 0 : duration, easing });
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
