import { askRules } from "../api.js";
import { Board } from "../board/board.js";
import { find, part } from "../dom.js";
import { isStatic } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { showMyGames } from "./my-games.js";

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

const myGames = part("my-games");
if (isStatic)
  import("../local/keeping.js").then(({ showKeeping }) => showKeeping(() => showMyGames(myGames)));
// Coming back to the page is when people want to know whose turn it is.
for (const type of ["pageshow", "rematch-news"]) addEventListener(type, () => showMyGames(myGames));
document.addEventListener("visibilitychange", () => document.hidden || showMyGames(myGames));
setInterval(() => document.hidden || showMyGames(myGames), 15_000);

/** @param {HTMLElement} card */
async function showPicture(card) {
  const { variant, fen, move = "" } = card.dataset;
  const { ruleset, position, history } = await askRules({ variant, fen, moves: [move] });
  new Board(find(".picture", HTMLElement, card), { ruleset, still: true }).show({
    fen: position.fen,
    lastMove: history[0],
  });
}
