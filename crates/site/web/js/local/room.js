// A kept game behind the face of a server's socket. It moves for the engine, and watches the clock.

/** @import { Socket } from "../game/connection.js" */
/** @import { Visit } from "./games.js" */
import { ApiError } from "../api.js";
import { el, find } from "../dom.js";
import { toast } from "../game/toasts.js";
import { gameLink } from "../links.js";
import { explained } from "../words.js";
import { CHANGES, stored, visit } from "./games.js";
import { giveUp } from "./page.js";
import { isUnsaved } from "./store.js";
import { ask } from "./workers.js";

const RETRY_MS = 3000;

/** The game that this page's address names or holds. If there is none, the page says so and goes no further. */
export async function enter() {
  try {
    const sent = new URLSearchParams(location.hash.slice(1)).get("moves");
    const named = new URLSearchParams(location.search).get("id") ?? "";
    const { id } = await stored(sent === null ? named : await (await import("./post.js")).receive(sent));
    await visit(id);
    history.replaceState(null, "", gameLink(id));
    return { id, tokens: /** @type {string[]} */ ([]), dial: () => new Room(id) };
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "not-found")) {
      return giveUp("This game cannot be opened", explained(error));
    }
    const advice =
      "A game stays in the browser where it was played. A friend needs the link that is shown after a move.";
    return giveUp("There is no such game", advice);
  }
}

/** @implements {Socket} */
class Room {
  /** @type {Socket["onopen"]} */
  onopen = null;
  /** @type {Socket["onmessage"]} */
  onmessage = null;
  /** @type {Socket["onclose"]} */
  onclose = null;
  readyState = WebSocket.OPEN;
  #id;
  /** The game's `changes`, as the page last heard of it. */
  #known = -1;
  #changes = new BroadcastChannel(CHANGES);
  /** Ends the engine's search, and the wait for the flag. */
  #turn = new AbortController();
  #queue = Promise.resolve();

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    this.#changes.onmessage = ({ data }) => data === id && this.#visit({});
    queueMicrotask(() => this.onopen?.call(/** @type {any} */ (this), new Event("open")));
  }

  /** @param {unknown} text */
  send(text) {
    const { id, ...command } = JSON.parse(String(text));
    if (command.type === "hello") this.#visit({});
    else if (command.type === "ping") this.#visit({}, ({ view }) => ({ type: "pong", clock: view.clock }));
    else this.#visit({ command }, ({ refusal }) => ({ type: refusal ? "error" : "ack", id, ...refusal }));
  }

  close() {
    this.#turn.abort();
    this.#changes.close();
  }

  /**
   * One at a time, and the news before the answer, as on a server.
   * @param {{command?: object, choice?: object}} asked
   * @param {(visited: Visit) => object} [answer]
   */
  #visit(asked, answer) {
    const work = async () => {
      const visited = await visit(this.#id, { ...asked, known: this.#known });
      if (!this.onmessage) return;
      if (visited.kept.changes !== this.#known) {
        this.#known = visited.kept.changes;
        this.#tell({ type: visited.isWhole ? "game" : "update", ...visited.view });
        this.#attend(visited);
        warnIfUnsaved(this.#id);
      }
      if (answer) this.#tell(answer(visited));
    };
    this.#queue = this.#queue.then(work).catch((error) => {
      toast(explained(error));
      this.onclose?.call(/** @type {any} */ (this), new CloseEvent("close"));
    });
  }

  /** @param {object} message */
  #tell(message) {
    this.onmessage?.call(
      /** @type {any} */ (this),
      new MessageEvent("message", { data: JSON.stringify(message) }),
    );
  }

  /** @param {Visit} visited */
  async #attend({ kept, is_engines_turn, flag_in_ms }) {
    this.#turn.abort();
    this.#turn = new AbortController();
    const { signal } = this.#turn;
    if (flag_in_ms !== null) setTimeout(() => signal.aborted || this.#visit({}), flag_in_ms + 5);
    while (is_engines_turn && !signal.aborted) {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      try {
        return this.#visit({ choice: await ask("engine", "/table/choice", { kept, seed }, signal) });
      } catch (error) {
        if (!signal.aborted) toast(explained(error));
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }
}

const warning = el(
  "p",
  { class: "notice", role: "alert" },
  "This browser's storage is full or turned off. You can play on, but the game will be lost with this tab. Download its PGN to keep it.",
);

/** @param {string} id */
function warnIfUnsaved(id) {
  if (!isUnsaved(id)) warning.remove();
  else if (!warning.isConnected) find(".prompt", HTMLElement).prepend(warning);
}
