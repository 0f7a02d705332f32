// The game page: connects with the best seat that this browser can claim, and passes on the server's news.

import { part } from "../dom.js";
import { heldGames } from "../held-games.js";
import { isStatic } from "../links.js";
import { secretInLink, showPlainAddress, takeSeat, tokensFor } from "./address.js";
import { Connection } from "./connection.js";
import { DISCONNECTED, GamePage } from "./page.js";
import { showTrouble, toast } from "./toasts.js";

const { id, tokens, dial } = isStatic ? await (await import("../local/room.js")).enter() : await onServer();
/** @type {GamePage | null} */
let page = null;

const connection = new Connection(dial, {
  onNews(news) {
    page?.readAbsence(news.absence ?? null);
    if (news.type === "presence") return page?.setPresence(news);
    if (news.type === "pong") return page?.readClocks(news.clock);
    if (news.type === "update") return page?.take(news, false);
    if (connection.token) takeSeat(id, connection.token, news.seats);
    if (page) page.take(news, true);
    else page = new GamePage(news, connection);
  },
  onStatus: (isLive) => (page ? page.setLive(isLive) : showTrouble(isLive ? "" : DISCONNECTED)),
  onWrongToken() {
    toast("That link holds no seat in this game. Check that it is whole.");
    showPlainAddress(id);
    connection.open(tokens.shift() ?? null);
  },
});
connection.open(tokens.shift() ?? null);

// A link to this game that is pasted into this tab changes only the fragment, and loads nothing by itself.
addEventListener("hashchange", () => location.reload());

/** The tokens are tried in turn. With none left, we watch. */
async function onServer() {
  const id = part("game").dataset.id ?? "";
  const tokens = tokensFor(id);
  if (tokens.length === 0 && !secretInLink("invite")) {
    // This may be the rematch of one of our games.
    const games = await heldGames().catch(() => []);
    tokens.push(...games.filter((game) => game.id === id).map(({ token }) => token));
  }
  const dial = () => new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/games/${id}/socket`);
  return { id, tokens, dial };
}
