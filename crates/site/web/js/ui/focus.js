// When what has the focus is removed, hidden or disabled, the focus stays near it, and never falls to the body.

/** @type {HTMLElement[]} What had the focus, then what held it, and then the same for what opened its dialog. */
let trail = [];
/** @type {HTMLElement[]} */
let trailOutsideDialogs = [];
let isCheckDue = false;

export function keepFocus() {
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    const isInDialog = target.closest("dialog") !== null;
    trail = [...lineage(target), ...(isInDialog ? trailOutsideDialogs : [])];
    if (!isInDialog) trailOutsideDialogs = trail;
  });
  // Whoever presses the bare page has put the focus down on purpose.
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target !== document.documentElement && !target.closest("dialog"))
      trail = [];
  });
  const observer = new MutationObserver(() => {
    // Not at once, so that a page which knows a better place can use it first.
    if (!isCheckDue) setTimeout(rescue);
    isCheckDue = true;
  });
  const attributeFilter = ["hidden", "disabled", "open", "inert"];
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter });
}

function rescue() {
  isCheckDue = false;
  const [lost, ...holders] = trail;
  if (!lost || isUsable(lost)) return;
  for (const holder of holders.filter(isUsable)) {
    const twin = [...holder.querySelectorAll(lost.localName)].find(
      (element) => nameOf(element) === nameOf(lost) && isUsable(element),
    );
    // Not some other button, which the next Enter would press.
    if ((twin instanceof HTMLElement && focus(twin)) || focus(holder)) return;
  }
  focus(document.querySelector("main") ?? document.body);
}

/** @param {HTMLElement} element */
function focus(element) {
  if (element.tabIndex < 0 && !element.hasAttribute("tabindex")) {
    element.tabIndex = -1;
    element.classList.add("holds-focus");
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

/**
 * @param {HTMLElement | null} element
 * @returns {HTMLElement[]}
 */
function lineage(element) {
  return element && element !== document.body ? [element, ...lineage(element.parentElement)] : [];
}

/** @param {Element} element */
function isUsable(element) {
  return element.checkVisibility() && !element.matches(":disabled, [inert], [inert] *");
}

/** @param {Element} element */
function nameOf(element) {
  return element.ariaLabel ?? element.getAttribute("name") ?? element.textContent;
}
