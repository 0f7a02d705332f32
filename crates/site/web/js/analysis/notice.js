// The page's one message, which may offer something to do about it.

import { el } from "../dom.js";
import { button, iconButton } from "../ui/buttons.js";

export class Notice {
  element = el("div", { class: "analysis-notice", role: "alert" });

  /**
   * @param {string} text
   * @param {{isError?: boolean, action?: {label: string, act: () => void}}} [options]
   */
  show(text, { isError = false, action } = {}) {
    const act = () => {
      this.clear();
      action?.act();
    };
    this.element.classList.toggle("error", isError);
    this.element.replaceChildren(
      el("p", {}, text),
      ...(action ? [button(action.label, act)] : []),
      iconButton("close", "Dismiss", () => this.clear()),
    );
  }

  clear() {
    this.element.replaceChildren();
  }
}
