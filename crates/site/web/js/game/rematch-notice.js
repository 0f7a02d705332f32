// On any page, tells a player who has left a finished game that the friend offers a rematch, or has accepted one.

/** @import { HeldGame } from "../held-games.js" */
import { assetUrl } from "../assets.js";
import { el } from "../dom.js";
import { heldGames } from "../held-games.js";
import { opposite } from "../sides.js";
import { recallSeat } from "../storage.js";
import { iconButton } from "../ui/buttons.js";
import { arrive } from "../ui/presses.js";
import { unwatch, watchedGames } from "./rematch-watch.js";

const ASK_EVERY_MS = 3000;

const notices = el("div", { class: "rematch-notices", role: "status" });
let drawn = "[]";

/** @typedef {{game: string, friend: string, news: string, href: string, way: string}} Notice */

async function ask() {
  const seats = watchedGames()
    .filter((id) => !isOpen(id))
    .flatMap((id) => recallSeat(id) ?? []);
  // After a failure, the next turn asks again.
  const games = document.hidden ? null : await heldGames(seats).catch(() => null);
  for (const { id, rematch } of games ?? []) if (rematch && isOpen(rematch)) unwatch(id);
  if (games) draw(games.filter(({ id }) => watchedGames().includes(id)).flatMap(noticeOf));
  setTimeout(ask, ASK_EVERY_MS);
}

/** @param {string} id */
function isOpen(id) {
  return location.pathname === `/game/${id}`;
}

/**
 * @param {HeldGame} game
 * @returns {Notice | []}
 */
function noticeOf({ id, rematch, offer, players, colors: [color] }) {
  const about = { game: id, friend: players[opposite(color)].name ?? "Your opponent" };
  if (rematch) {
    return { ...about, news: " agreed to a rematch.", href: `/game/${rematch}`, way: "Go to rematch" };
  }
  if (offer?.by !== opposite(color)) return [];
  return { ...about, news: " offers a rematch.", href: `/game/${id}`, way: "Answer" };
}

/** @param {Notice[]} list */
function draw(list) {
  if (JSON.stringify(list) === drawn) return;
  drawn = JSON.stringify(list);
  notices.replaceChildren(...list.map(card));
  dispatchEvent(new Event("rematch-news"));
}

/** @param {Notice} notice */
function card({ game, friend, news, href, way }) {
  const dismiss = () => {
    unwatch(game);
    element.remove();
  };
  const element = el(
    "div",
    { class: "rematch-notice card" },
    el("p", {}, el("bdi", {}, friend), news),
    arrive(el("a", { class: "button primary", href }, way)),
    arrive(iconButton("close", "Dismiss", dismiss)),
  );
  return element;
}

const styles = el("link", { rel: "stylesheet", href: assetUrl("css/game-rematch.css") });
styles.addEventListener("load", ask);
document.head.append(styles);
document.body.prepend(notices);
