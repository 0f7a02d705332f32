// Following a press until it lifts, and carrying a piece along with it.

import { DRAG_THRESHOLD } from "../board/pointer.js";
import { el } from "../dom.js";

/**
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} onDrag
 * @param {(release: PointerEvent | null, wasDragged: boolean) => void} [onEnd] The release is null if the browser
 *   took the gesture, as it does to scroll.
 */
export function follow(press, onDrag, onEnd) {
  const listening = new AbortController();
  let isDragged = false;
  const hear = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") {
      isDragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_THRESHOLD;
      if (isDragged) onDrag(event);
    } else {
      listening.abort();
      onEnd?.(event.type === "pointerup" ? event : null, isDragged);
    }
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, hear, { signal: listening.signal });
  }
}

/**
 * @param {PointerEvent} press
 * @param {{image: string, size: number, origin?: HTMLElement}} piece Its origin fades while it is carried.
 * @param {{onDrop: (release: PointerEvent) => void, onClick?: () => void}} ends
 */
export function carry(press, { image, size, origin }, { onDrop, onClick }) {
  const ghost = el("img", { class: "editor-ghost", src: image, alt: "", width: Math.round(size) });
  const hover = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    ghost.style.translate = `${clientX - size / 2}px ${clientY - size / 2}px`;
    origin?.classList.add("lifted");
    if (!ghost.isConnected) document.body.append(ghost);
  };
  follow(press, hover, (release, wasDragged) => {
    ghost.remove();
    origin?.classList.remove("lifted");
    if (release && wasDragged) onDrop(release);
    else if (release) onClick?.();
  });
}
