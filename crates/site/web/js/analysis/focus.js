// A field that has the focus takes the arrow keys, which someone with a mouse expects to step through the moves.

/** @param {HTMLElement} element Its fields give up the focus once they are changed by a pointer. */
export function blurAfterPointer(element) {
  let isByPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    element.addEventListener(type, () => {
      isByPointer = type === "pointerdown";
    });
  }
  element.addEventListener("change", ({ target }) => {
    if (isByPointer && target instanceof HTMLElement) target.blur();
  });
}
