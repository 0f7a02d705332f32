// The row of games, which slides sideways on a narrow screen.

import { find } from "../dom.js";

export function centreCurrentTab() {
  const tabs = find(".game-tabs", HTMLElement);
  const current = tabs.querySelector("[aria-current]");
  tabs.toggleAttribute("data-sideways", true);
  if (current instanceof HTMLElement) {
    tabs.scrollLeft = current.offsetLeft - (tabs.clientWidth - current.offsetWidth) / 2;
  }
}
