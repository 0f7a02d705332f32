// A game's socket, kept alive. A command is sent again on each new connection until the server answers it.

/** @import { Absence, Clock, Color, Game, GameUpdate } from "../types.js" */
import { ApiError } from "../api.js";

/**
 * @typedef {({type: "game"} & Game) | ({type: "update"} & GameUpdate)
 *   | ({type: "presence", absence?: Absence | null} & Record<Color, boolean>)
 *   | {type: "pong", clock: Clock | null, absence?: Absence | null}} News
 * @typedef {{type: "ack", id: number} | {type: "error", id: number | null, code: string, error: string}} Answer
 * @typedef {Pick<WebSocket, "onopen" | "onmessage" | "onclose" | "readyState" | "send" | "close">} Socket
 * @typedef {object} Listener
 * @property {(news: News) => void} onNews
 * @property {(isLive: boolean) => void} onStatus
 * @property {() => void} onWrongToken
 */

const PING_EVERY_MS = 5000;
const ANSWER_WITHIN_MS = 4000;
/** Longer, because the answer to a hello is the whole game. */
const GREETING_WITHIN_MS = 20_000;
const RETRY_MS = { first: 250, longest: 5000 };

export class Connection {
  /** @type {string | null} */
  token = null;
  /** @type {Socket | null} */
  #socket = null;
  #isLive = false;
  #failures = 0;
  #lastId = 0;
  /** @type {Map<number, {command: object, resolve: () => void, reject: (error: ApiError) => void}>} */
  #unanswered = new Map();
  /** The next ping or the next attempt to connect. */
  #timer = 0;
  /** Gives up on a silent socket. */
  #deadline = 0;
  #dial;
  #listener;

  /**
   * @param {() => Socket} dial
   * @param {Listener} listener
   */
  constructor(dial, listener) {
    this.#dial = dial;
    this.#listener = listener;
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  /** @param {string | null} token None to watch. */
  open(token) {
    this.#hangUp();
    this.token = token;
    const socket = this.#dial();
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retry();
    this.#expectAnswer(GREETING_WITHIN_MS);
  }

  /**
   * @param {object} command
   * @returns {Promise<void>} Settled by the server's answer, however many connections that takes.
   */
  send(command) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { command, resolve, reject });
      if (this.#isLive) this.#transmit({ ...command, id });
    });
  }

  /** @param {object} message */
  #transmit(message) {
    this.#socket?.send(JSON.stringify(message));
    this.#expectAnswer(ANSWER_WITHIN_MS);
  }

  /** @param {number} withinMs */
  #expectAnswer(withinMs) {
    this.#deadline ||= setTimeout(() => this.#retry(), withinMs);
  }

  /** @param {News | Answer} message */
  #receive(message) {
    this.#stopTimers();
    this.#timer = setTimeout(() => this.#check(), PING_EVERY_MS);
    if (message.type === "game" && !this.#isLive) this.#resume();
    if (message.type === "ack" || message.type === "error") this.#settle(message);
    else this.#listener.onNews(message);
  }

  #resume() {
    this.#isLive = true;
    this.#failures = 0;
    for (const [id, { command }] of this.#unanswered) this.#transmit({ ...command, id });
    this.#listener.onStatus(true);
  }

  /** @param {Answer} answer */
  #settle(answer) {
    if (answer.id === null) {
      if (answer.type === "error" && answer.code === "no-seat") this.#listener.onWrongToken();
      // The host has removed the game, and its page will say so.
      if (answer.type === "error" && answer.code === "not-found" && this.#isLive) location.reload();
      return;
    }
    const waiting = this.#unanswered.get(answer.id);
    this.#unanswered.delete(answer.id);
    if (answer.type === "ack") waiting?.resolve();
    else waiting?.reject(new ApiError(answer.code, answer.error));
  }

  /** Finds out now, without waiting for a timer, whether the server can be reached. */
  #check() {
    if (this.#isLive) this.#transmit({ type: "ping" });
    else if (!this.#socket || this.#socket.readyState === WebSocket.CONNECTING) this.open(this.token);
  }

  #retry() {
    this.#hangUp();
    const pause = Math.min(RETRY_MS.first * 2 ** this.#failures++, RETRY_MS.longest);
    // At random, so that a restarted server is not met by all its players at once.
    this.#timer = setTimeout(() => this.open(this.token), pause * (0.5 + Math.random() / 2));
    this.#listener.onStatus(false);
  }

  #hangUp() {
    this.#stopTimers();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#isLive = false;
  }

  #stopTimers() {
    clearTimeout(this.#timer);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }
}
