import { askRules } from "../api.js";
import { Board } from "../board/board.js";
import { find, part } from "../dom.js";
import { hasChallenges, isStatic } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { watch } from "./my-games.js";

/** @import { Opponent } from "../types.js" */

for (const card of document.querySelectorAll(".pitch")) {
  if (!(card instanceof HTMLElement)) continue;
  for (const button of card.querySelectorAll("button")) {
    const opponent = /** @type {Opponent} */ (button.dataset.opponent);
    const game = button.dataset.game ?? card.dataset.variant;
    button.addEventListener("click", () => openNewGame({ game, opponent }));
  }
  // Without its picture, the card still works.
  showPicture(card).catch(() => {});
}

const showGames = () => watch.ask(true);
if (isStatic) import("../local/keeping.js").then(({ showKeeping }) => showKeeping(showGames));
if (hasChallenges) import("./challenges.js").then(({ followChallenges }) => followChallenges());
// Coming back to the page is when people want to know whose turn it is.
for (const type of ["pageshow", "rematch-news"]) addEventListener(type, showGames);
document.addEventListener("visibilitychange", () => document.hidden || showGames());
for (const type of ["pageshow", "hashchange"]) addEventListener(type, openSeatsInLink);

async function openSeatsInLink() {
  const key = new URLSearchParams(location.hash.slice(1)).get("seats");
  if (key === null || isStatic) return;
  await (await import("./handover.js")).takeSeats(key, part("handover"));
  showGames();
}

/** @param {HTMLElement} card */
async function showPicture(card) {
  const { variant, fen, move = "" } = card.dataset;
  const { ruleset, position, history } = await askRules({ variant, fen, moves: [move] });
  new Board(find(".picture", HTMLElement, card), { ruleset, still: true }).show({
    fen: position.fen,
    lastMove: history[0],
  });
}
