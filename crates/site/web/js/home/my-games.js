// The games in which this browser holds a seat.

/** @import { HeldGame } from "../held-games.js" */
import { find, part } from "../dom.js";
import { markIcon, notifyButton } from "../turn/signal.js";
import { isFriendWaiting, Watch } from "../turn/watch.js";
import { fetchedLater } from "../ui/later.js";
import { oneAtATime } from "../ui/presses.js";
import { explained } from "../words.js";
import { drawList, entryOf } from "./entries.js";

/** More are shown if friends wait in more. */
const SHOWN = { least: 3, most: 12 };
const TITLE = document.title;

const fetchAllGames = fetchedLater(() => import("./all-games.js"), "game-parts", "all-games");
const section = part("my-games");
const problem = find(".notice", HTMLElement, section);
const notifier = notifyButton();
/** @type {HeldGame[]} */
let known = [];

export const watch = new Watch(show, complain);

part("all-games").before(notifier ?? "");
part("all-games").addEventListener(
  "click",
  oneAtATime(() => fetchAllGames().then(({ openAllGames }) => openAllGames(known), complain)),
);

/** @param {HeldGame[]} games */
function show(games) {
  known = games;
  const waiting = games.filter(isFriendWaiting).length;
  document.title = waiting > 0 ? `(${waiting}) Your turn · hpchess` : TITLE;
  markIcon(waiting > 0);
  section.hidden = games.length === 0;
  problem.textContent = "";
  part("all-games").textContent = `All my games (${games.length})`;
  if (notifier) notifier.hidden = !games.some(({ opponent, outcome }) => opponent === "friend" && !outcome);
  const pictured = (/** @type {HeldGame} */ game) => ({
    ...entryOf(game),
    picture: { game, side: game.colors[0] },
  });
  const shown = games.slice(0, Math.min(Math.max(waiting, SHOWN.least), SHOWN.most));
  drawList(find("ul", HTMLElement, section), shown.map(pictured));
}

/** @param {unknown} error */
function complain(error) {
  section.hidden = false;
  problem.textContent = explained(error);
}
