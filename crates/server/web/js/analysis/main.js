// The analysis page: finds the work that the address asks for, and puts the parts together round it.

/** @import { Work } from "./sources.js" */
import { el, part } from "../dom.js";
import { explained } from "../words.js";
import { about } from "./about.js";
import { Desk } from "./desk.js";
import { Graphs } from "./graphs.js";
import { keep } from "./keeper.js";
import { Panel } from "./panel.js";
import { Retry } from "./retry.js";
import { ReviewView } from "./review-view.js";
import { Reviewer } from "./reviewer.js";
import { listenToShortcuts } from "./shortcuts.js";
import { fromAddress } from "./sources.js";
import { showKings, showMark } from "./stage.js";
import { Threats } from "./threats.js";

/** @param {Work} work */
function build({ study, entry }) {
  const wantsReview = new URLSearchParams(location.search).get("review") === "1";
  // A reload must not start again a review that was stopped.
  const isArriving = history.state?.analysis !== entry.id;
  const desk = new Desk(part("board"), study, entry);
  keep(desk);
  const threats = new Threats(desk);
  const retry = new Retry(desk);
  const reviewer = new Reviewer(desk);
  const panel = new Panel(part("panel"), desk, { threats, retry });
  new Graphs(part("graphs"), desk);
  part("stage").append(panel.engine.bar.element);
  part("side").append(about(desk), threats.element, new ReviewView(desk, reviewer, retry).element);
  showKings(part("kings"), desk);
  showMark(desk);
  listenToShortcuts(desk, panel);
  desk.on(["mode"], () => part("analysis").classList.toggle("retrying", desk.isRetrying));
  desk.open(study, entry);
  if (wantsReview && isArriving && study.mainLine.some(({ verdict }) => !verdict)) reviewer.set(true);
}

/** @param {unknown} error */
function refuse(error) {
  const way = el("a", { class: "button primary", href: "/analysis" }, "Go to the analysis board");
  const words = [el("h1", {}, "This cannot be analysed"), el("p", { role: "alert" }, explained(error))];
  part("analysis").replaceWith(el("div", { class: "problem" }, ...words, way));
}

fromAddress().then(build, refuse);
