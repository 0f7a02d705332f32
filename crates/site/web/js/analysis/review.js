// All of the review but the button that starts it. It is fetched once a game has a review, or is to have one.

/** @import { Desk } from "./desk.js" */
import { part } from "../dom.js";
import { Findings } from "./findings.js";
import { Graphs } from "./graphs.js";
import { Retry } from "./retry.js";
import { Reviewer } from "./reviewer.js";

/**
 * @param {Desk} desk
 * @param {HTMLElement} card
 */
export function addReview(desk, card) {
  const retry = new Retry(desk);
  const findings = new Findings(desk, retry);
  part("panel").prepend(retry.element);
  card.prepend(findings.table);
  card.append(findings.element);
  new Graphs(part("graphs"), desk);
  new Reviewer(desk);
}
