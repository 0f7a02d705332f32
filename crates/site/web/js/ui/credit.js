// What a ruleset says of itself. All of it is its author's text.

/** @import { Ruleset } from "../types.js" */
import { el } from "../dom.js";

/** @param {Ruleset} ruleset */
export function credit({ description, author, link, web_link }) {
  const attributes = { href: web_link, target: "_blank", rel: "noopener noreferrer nofollow" };
  const source = web_link ? el("a", attributes, URL.parse(web_link)?.host || web_link) : link;
  const byline = [author && "By ", author && el("bdi", {}, author), author && source && " · ", source];
  return el(
    "div",
    { class: "credit" },
    description && el("p", { dir: "auto" }, description),
    (author || source) && el("p", { class: "soft" }, ...byline),
  );
}
