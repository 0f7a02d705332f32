// The analysis page: finds the work that the address asks for, and puts the parts together round it.

import { el, part } from "../dom.js";
/** @import { Work } from "./sources.js" */
import { pageLink } from "../links.js";
import { explained } from "../words.js";
import { about } from "./about.js";
import { keepAddress } from "./address.js";
import { showKings, showMark } from "./board-frame.js";
import { Desk } from "./desk.js";
import { keep } from "./keeper.js";
import { fetchAhead } from "./later.js";
import { Panel } from "./panel.js";
import { reviewCard } from "./review-card.js";
import { listenToShortcuts } from "./shortcuts.js";
import { fromAddress } from "./sources.js";

/** @param {Work} work */
function build({ study, entry }) {
  const wantsReview = new URLSearchParams(location.search).get("review") === "1";
  // A reload must not start again a review that was stopped.
  const isArriving = history.state?.analysis !== entry.id;
  const desk = new Desk(part("board"), study, entry);
  keep(desk);
  keepAddress(desk);
  const panel = new Panel(part("panel"), desk);
  part("stage").append(panel.engine.bar.element);
  part("side").append(about(desk), reviewCard(desk));
  showKings(part("kings"), desk);
  showMark(desk);
  listenToShortcuts(desk, panel);
  desk.on(["mode"], () => part("analysis").classList.toggle("retrying", desk.isRetrying));
  desk.open(study, entry);
  if (wantsReview && isArriving && study.mainLine.some(({ verdict }) => !verdict)) desk.setReviewing(true);
  fetchAhead();
}

/** @param {unknown} error */
function refuse(error) {
  const way = el("a", { class: "button primary", href: pageLink("/analysis") }, "Go to the analysis board");
  const words = [el("h1", {}, "This cannot be analysed"), el("p", { role: "alert" }, explained(error))];
  part("analysis").replaceWith(el("div", { class: "problem" }, ...words, way));
}

fromAddress().then(build, refuse);
