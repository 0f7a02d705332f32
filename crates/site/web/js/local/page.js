// What a server writes into a page before it sends it, and the static site only once the page is open.

import { assetUrl } from "../assets.js";
import { el, find } from "../dom.js";
import { pageLink } from "../links.js";
import { explained } from "../words.js";
import { ask } from "./workers.js";

/**
 * Fills in a page from its query. If that names nothing, the page says so and goes no further.
 * @param {"learn" | "rules"} page
 */
export async function writePage(page) {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const wanted = { page, query, version: assetUrl("").split("/").at(-2), root: pageLink("/") };
  const { title, script, body } = await ask("study", "/page", wanted).catch((error) =>
    giveUp("This page cannot be opened", explained(error)),
  );
  document.title = `${title} · hpchess`;
  // The markup is from the server's own templates, which escape all text.
  find("main", HTMLElement).innerHTML = body;
  if (!script) await new Promise(() => {});
}

/**
 * @param {string} title
 * @param {string} advice
 * @returns {Promise<never>} It never settles, so the script that awaits it stops.
 */
export function giveUp(title, advice) {
  const home = el("a", { class: "button primary", href: pageLink("/") }, "Start a game");
  const problem = el("section", { class: "problem" }, el("h1", {}, title), el("p", {}, advice), home);
  document.title = `${title} · hpchess`;
  find("main", HTMLElement).replaceChildren(problem);
  addEventListener("hashchange", () => location.reload());
  return new Promise(() => {});
}
