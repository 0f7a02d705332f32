// The panel beside the board: the moves, the last one in words, and the player's controls.

/** @import { Play } from "./play.js" */
import { moveName } from "../board/speech.js";
import { typedMoves } from "../board/typed.js";
import { el, icon } from "../dom.js";
import { isMuted, setMuted } from "../sound.js";
import { iconButton } from "../ui/buttons.js";
import { countdownText } from "../ui/countdown.js";
import { onKeys } from "../ui/keys.js";
import { MoveList } from "../ui/move-list.js";
import { arrive } from "../ui/presses.js";
import { openRules } from "../ui/rules-card.js";
import { Stepper } from "../ui/stepper.js";
import { capitalised } from "../words.js";
import { Actions } from "./actions.js";
import { Prompt } from "./prompt.js";

export class Panel {
  #story = el("p", { class: "story" });
  #countdown = el("span");
  #countdownRow = el("p", { class: "countdown" }, icon("hourglass"), this.#countdown);
  #watching = el("p", { class: "watching" }, icon("people"), "You are watching this game.");
  #play;
  #stepper;
  #moves;
  #prompt;
  #actions;
  #typed;

  /**
   * @param {HTMLElement} element
   * @param {Play} play
   * @param {() => void} flip
   */
  constructor(element, play, flip) {
    this.#play = play;
    const goTo = (/** @type {number} */ ply) => play.playback.goTo(ply);
    this.#stepper = new Stepper(goTo);
    this.#moves = new MoveList(play.match.game.start_fen, goTo);
    this.#prompt = new Prompt(play);
    this.#actions = new Actions(play, this.#prompt);
    const typed = typedMoves(play.board, {
      resolve: (text) => play.read(text),
      goLive: () => play.playback.catchUp(),
    });
    this.#typed = el("div", { class: "game-typed" }, typed);
    const flipper = iconButton("flip", "Flip the board", flip);
    const rules = iconButton("rules", "Rules in brief", () => openRules(play.match.game.ruleset));
    rules.classList.add("rules");
    element.append(
      el("div", { class: "toolbar" }, flipper, this.#stepper.element, rules, muteButton()),
      this.#moves.element,
      this.#story,
      this.#countdownRow,
      this.#prompt.element,
      this.#actions.element,
      this.#watching,
      this.#typed,
    );
    onKeys({ f: flip });
  }

  show() {
    const { match, playback, hints } = this.#play;
    this.#stepper.show(playback.ply, match.plies);
    this.#stepper.element.classList.toggle("behind", playback.isBrowsing && !match.outcome);
    this.#moves.show(match.line, playback.ply);
    const { lastMove } = match.positionAt(playback.ply);
    this.#story.textContent = hints.move
      ? `Hint: ${moveName(hints.move)}`
      : lastMove
        ? lastMove.text || moveName(lastMove)
        : this.#opening;
    this.#countdown.textContent = countdownText(match.game.position.countdown, match.game.ruleset);
    this.#countdownRow.hidden = !this.#countdown.textContent;
    this.#actions.show();
    this.#watching.hidden = match.isSeated || match.turn === null;
    this.#typed.hidden = !match.isSeated || !match.turn;
    // The news moves these buttons, or takes away what covered them.
    if (this.#prompt.show())
      [...this.#prompt.element.querySelectorAll(".button"), this.#actions.element].forEach(arrive);
  }

  get #opening() {
    const { side, plies, turn, openSeat, game } = this.#play.match;
    if (openSeat) return "Waiting for a second player.";
    if (plies > 0 || !turn) return "The starting position.";
    const who = side ? `You play ${capitalised(side)}. ` : "";
    const clocks = game.clock ? " The clocks start once both sides have moved." : "";
    return `${who}${capitalised(turn)} moves first.${clocks}`;
  }
}

function muteButton() {
  const toggle = () => {
    setMuted(!isMuted());
    draw();
  };
  const element = iconButton("sound", "Mute", toggle);
  const draw = () => {
    element.ariaPressed = String(isMuted());
    element.replaceChildren(icon(isMuted() ? "muted" : "sound"));
  };
  draw();
  onKeys({ m: toggle });
  return element;
}
