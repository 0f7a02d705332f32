// Finds what does not fit on a page, by measuring it.

import { expect } from "./fixtures.js";

export const SIZES = [
  [360, 640],
  [375, 553],
  [768, 954],
  [844, 340],
  [1280, 800],
].map(([width, height]) => ({ width, height }));

/** Runs in the page. Lists what scrolls sideways, spills out of its box, or is cut off with no way to reach it. */
export function misfits() {
  const SLACK = 1.5;
  const found = new Set();
  const style = (element) => getComputedStyle(element);
  const report = (element, fault) => {
    const name = [element.localName, ...element.classList].join(".");
    found.add(`${name} "${element.textContent.trim().slice(0, 30)}" ${fault}`);
  };
  const sticksOut = (inner, outer, [start, end]) =>
    inner[start] < outer[start] - SLACK || inner[end] > outer[end] + SLACK;
  const AXES = { overflowX: ["left", "right"], overflowY: ["top", "bottom"] };

  function checkReach(element, box) {
    for (const [overflow, edges] of Object.entries(AXES)) {
      for (let holder = element; holder && holder !== document.body; holder = holder.parentElement) {
        const { [overflow]: mode, position, textOverflow, webkitLineClamp } = style(holder);
        const isShortened = textOverflow === "ellipsis" || webkitLineClamp !== "none";
        if (mode === "auto" || mode === "scroll" || isShortened) break;
        if (mode !== "visible" && sticksOut(box, holder.getBoundingClientRect(), edges)) {
          report(element, "is cut off");
        }
        if (position === "fixed") break;
      }
    }
  }

  function checkText(element, text) {
    const range = new Range();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    let block = element;
    while (["inline", "contents"].includes(style(block).display)) block = block.parentElement;
    if (
      style(block).overflowX === "visible" &&
      sticksOut(box, block.getBoundingClientRect(), AXES.overflowX)
    ) {
      report(element, "spills out of its box");
    }
    // A line's box is taller than its letters.
    const inset = box.height / 4;
    checkReach(element, { ...box.toJSON(), top: box.top + inset, bottom: box.bottom - inset });
  }

  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) found.add(`the page is ${root.scrollWidth} wide`);
  for (const element of document.body.querySelectorAll(":not(svg *, textarea, option, .hp-board *)")) {
    const { width, height } = element.getBoundingClientRect();
    const isUnseen = !element.checkVisibility({ visibilityProperty: true }) || width * height <= 1;
    const isForScreenReaders =
      element.closest(".visually-hidden") || style(element).clipPath === "inset(50%)";
    if (isUnseen || isForScreenReaders) continue;
    const scrolls = ["auto", "scroll"].includes(style(element).overflowX) && !element.matches("input");
    if (scrolls && element.scrollWidth > element.clientWidth + SLACK && !element.matches("[data-sideways]")) {
      report(element, "scrolls sideways");
    }
    if (element.matches("button, a, input, select")) checkReach(element, element.getBoundingClientRect());
    for (const node of element.childNodes) {
      if (node.nodeType === Node.TEXT_NODE && node.data.trim()) checkText(element, node);
    }
  }
  return [...found];
}

/** Runs in the page. Whether all of an element is on the screen, with nothing over it. */
export function isInView(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return [top + 2, (top + bottom) / 2, bottom - 2].every((y) =>
    element.contains(document.elementFromPoint((left + right) / 2, y)),
  );
}

/** Soft, so that one run lists every fault. `asks` must be in view. */
export async function expectFit(page, where = "the page", asks = []) {
  const soon = expect.configure({ soft: true, timeout: 3000 });
  await soon.poll(() => page.evaluate(misfits), where).toEqual([]);
  for (const ask of asks) await soon.poll(() => ask.evaluate(isInView), `${where}: ${ask}`).toBe(true);
}
