// The commands that the server has yet to answer. They outlast a reload, and one that is dropped is explained.
//
// Each names the situation that it is for, so the server refuses one that comes late and ignores one that comes twice.

/** @import { Command } from "../types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Match } from "./match.js" */
import { ApiError } from "../api.js";
import { forget, recall, remember } from "../storage.js";
import { explained } from "../words.js";
import { OFFER_NAMES } from "./offers.js";
import { toast } from "./toasts.js";

/** An answer that takes longer is worth a word. */
const LATE_MS = 600;
const NAMES = {
  move: "move",
  resign: "resignation",
  abort: "request to abort",
  claim: "claim",
  accept: "acceptance",
  decline: "refusal",
  withdraw: "withdrawal",
};

export class Outbox {
  /** Whether the player has been kept waiting. */
  isLate = false;
  #timer = 0;
  #match;
  #connection;
  #onChange;

  /**
   * @param {Match} match
   * @param {Connection} connection
   * @param {() => void} onChange
   */
  constructor(match, connection, onChange) {
    this.#match = match;
    this.#connection = connection;
    this.#onChange = onChange;
  }

  /** Sends what an earlier page left unanswered. */
  resume() {
    for (const command of recall(this.#key, /** @type {Command[]} */ ([]))) this.send(command);
  }

  /** @param {Command} command */
  async send(command) {
    const match = this.#match;
    const answer = this.#connection.send(command);
    this.#hold([...match.unanswered, command]);
    try {
      await answer;
    } catch (error) {
      if (this.#hasCrossedEngine(command, error)) this.send({ ...command, ply: match.game.ply });
      else toast(this.#whyDropped(command, error));
    }
    this.#hold(match.unanswered.filter((other) => other !== command));
  }

  /** What is waiting, such as "move and draw offer". */
  get contents() {
    return new Intl.ListFormat("en").format(this.#match.unanswered.map(nameOf));
  }

  get #key() {
    const { id, seats } = this.#match.game;
    return `unanswered.${id}.${seats.join("-")}`;
  }

  /** @param {Command[]} commands */
  #hold(commands) {
    this.#match.expect(commands);
    if (commands.length > 0) {
      remember(this.#key, commands);
      this.#timer ||= setTimeout(() => {
        this.isLate = true;
        this.#onChange();
      }, LATE_MS);
    } else {
      forget(this.#key);
      clearTimeout(this.#timer);
      [this.#timer, this.isLate] = [0, false];
    }
    this.#onChange();
  }

  /**
   * Whoever acts while the engine thinks means the same once it has moved.
   * @param {Command} command
   * @param {unknown} error
   */
  #hasCrossedEngine({ type, ply = 0, revision = 0 }, error) {
    const match = this.#match;
    const isOneMoveOn = match.isAt({ ply: ply + 1, revision }) && match.game.position.turn === match.side;
    return codeOf(error) === "stale" && type !== "move" && match.game.opponent === "engine" && isOneMoveOn;
  }

  /**
   * @param {Command} command
   * @param {unknown} error
   */
  #whyDropped(command, error) {
    const match = this.#match;
    const { game, outcome } = match;
    const code = codeOf(error);
    if (code === "refused" && game.opponent === "engine" && command.type === "offer") return explained(error);
    const dropped = `Your ${nameOf(command)} was dropped.`;
    // The server tells such a command only which ply it missed.
    const hasMissed = code === "stale" && command.ply !== undefined && !match.isAt(command);
    if (code !== "game-over" && !hasMissed) return `${dropped} ${explained(error)}`;
    return `${dropped} The game had ${outcome && command.offer !== "rematch" ? "ended" : "moved on"}.`;
  }
}

/** @param {Command} command */
function nameOf(command) {
  return command.type === "offer" ? OFFER_NAMES[command.offer] : NAMES[command.type];
}

/** @param {unknown} error */
function codeOf(error) {
  return error instanceof ApiError ? error.code : null;
}
