// Which lessons this browser has finished, and the lists that show it.

import { el, find } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @type {Set<string>} Stands in for storage that is turned off. */
const finishedHere = new Set();

/**
 * @param {string} variant
 * @param {string} id
 */
export function isFinished(variant, id) {
  const key = keyOf(variant, id);
  return finishedHere.has(key) || recall(key, false);
}

/**
 * @param {string} variant
 * @param {string} id
 */
export function markFinished(variant, id) {
  finishedHere.add(keyOf(variant, id));
  remember(keyOf(variant, id), true);
  showProgress();
}

export function showProgress() {
  for (const course of document.querySelectorAll("[data-course]")) {
    const variant = course.getAttribute("data-course") ?? "";
    const links = [...course.querySelectorAll("[data-lesson]")];
    let count = 0;
    for (const link of links) {
      if (!isFinished(variant, link.getAttribute("data-lesson") ?? "")) continue;
      count++;
      if (!link.matches(".finished")) link.append(el("span", { class: "visually-hidden" }, " (done)"));
      link.classList.add("finished");
    }
    if (count === 0) continue;
    find("progress", HTMLProgressElement, course).value = count;
    find(".tally", HTMLElement, course).textContent = `${count} of ${links.length} done`;
    course.querySelector(".resume")?.replaceChildren(count < links.length ? "Continue" : "Take it again");
  }
}

/**
 * @param {string} variant
 * @param {string} id
 */
function keyOf(variant, id) {
  return `lesson.${variant}.${id}`;
}
