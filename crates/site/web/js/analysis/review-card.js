// The review's card, with the button that starts and stops it.

/** @import { Desk } from "./desk.js" */
import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { counted } from "../words.js";
import { fetchReview } from "./later.js";
import { scoreOf } from "./notes.js";

/** @param {Desk} desk */
export function reviewCard(desk) {
  const start = button("", () => {
    desk.setReviewing(!desk.study.isReviewing);
    desk.scrollToBoard();
  });
  const card = el("section", { class: "card review", "aria-label": "Review" }, start);
  let isFetched = false;
  desk.on(["open", "edit", "mode"], () => {
    const { mainLine, isReviewing } = desk.study;
    const left = mainLine.filter(({ verdict }) => !verdict).length;
    const hasBegun = left < mainLine.length;
    const invitation = hasBegun ? `Review ${counted(left, "more move")}` : "Review this game";
    card.hidden = mainLine.length === 0;
    start.hidden = left === 0 || desk.isRetrying;
    start.classList.toggle("primary", !isReviewing);
    start.textContent = isReviewing ? "Stop the review" : invitation;
    if (isFetched || !(isReviewing || mainLine.some(scoreOf))) return;
    isFetched = true;
    fetchReview().then(
      ({ addReview }) => addReview(desk, card),
      (error) => desk.complain(error),
    );
  });
  return card;
}
