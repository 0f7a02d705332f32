// The game page: connects with the best seat that this browser can claim, and passes on the server's news.

import { part } from "../dom.js";
import { keepSeat, recallSeat } from "../storage.js";
import { secretInLink, showAddress } from "./address.js";
import { Connection } from "./connection.js";
import { GamePage } from "./page.js";
import { showConnection, toast } from "./toasts.js";

const id = part("game").dataset.id ?? "";
/** Tried in turn. With none left, we watch. */
const tokens = [secretInLink("seat"), recallSeat(id)?.token].flatMap((token) => token ?? []);
/** @type {GamePage | null} */
let page = null;

const connection = new Connection(id, {
  onNews(news) {
    if (news.type === "presence") return page?.setPresence(news);
    if (news.type === "game") {
      if (connection.token) showAddress(keepSeat(id, connection.token, news.seats));
      page ??= new GamePage(news, connection);
    }
    page?.take(news, news.type === "game");
  },
  onStatus: (isLive) => (page ? page.setLive(isLive) : showConnection(isLive, false)),
  onWrongToken() {
    toast("That link holds no seat in this game. Check that it is whole.");
    showAddress(`/game/${id}`);
    connection.open(tokens.shift() ?? null);
  },
});
connection.open(tokens.shift() ?? null);

// A link to this game that is pasted into this tab changes only the fragment, and loads nothing by itself.
addEventListener("hashchange", () => location.reload());
