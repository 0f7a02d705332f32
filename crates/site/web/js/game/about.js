// What is being played: the game's name, its rules, and ways to take it elsewhere.

import { el } from "../dom.js";
import { recall, remember } from "../storage.js";
import { button, iconButton } from "../ui/buttons.js";
import { onKeys } from "../ui/keys.js";
import { fetchedLater } from "../ui/later.js";
import { oneAtATime } from "../ui/presses.js";
import { openRules, rulesCard } from "../ui/rules-card.js";
import { explained, rulesetTitle, timeControlName } from "../words.js";
/** @import { Game, Ruleset } from "../types.js" */
/** @import { Play } from "./play.js" */
import { pgnLink } from "./analysis-links.js";
import { toast } from "./toasts.js";

const fetchShare = fetchedLater(() => import("./share.js"));

const OPPONENTS = { local: "At one screen", friend: "Between friends", engine: "Against the engine" };

/**
 * @param {Play} play
 * @param {(HTMLElement | null)[]} extras What comes and goes with the state of the game.
 */
export function about(play, ...extras) {
  const { match } = play;
  const { id, ruleset } = match.game;
  const rules = () => openRules(ruleset);
  onKeys({ "?": rules });
  const share = oneAtATime(() =>
    fetchShare().then(
      ({ openShare }) => openShare(play),
      (error) => toast(explained(error)),
    ),
  );
  const tools = el(
    "div",
    { class: "about-tools" },
    button("Rules", rules, { symbol: "rules" }),
    button("Share", share, { symbol: "link" }),
    pgnLink(id, {}, "PGN"),
  );
  const heading = [el("h1", {}, rulesetTitle(ruleset)), el("p", { class: "soft" }, terms(match.game))];
  const primer = { class: "card about-rules", "aria-label": "The rules in brief", tabindex: 0 };
  return [
    el("div", { class: "card about-game" }, ...heading, tools, ...extras),
    el("section", primer, el("h2", {}, "How to play"), rulesCard(ruleset)),
  ];
}

/** @param {Game} game */
function terms({ clock, opponent, listed }) {
  return `${timeControlName(clock)} · ${listed ? "Open challenge" : OPPONENTS[opponent]}`;
}

/**
 * Offers the rules to someone who has not yet seen them, on a screen with no room for them beside the board.
 * @param {Ruleset} ruleset
 */
export function welcome(ruleset) {
  const key = `welcomed.${ruleset.builtin ? ruleset.variant : rulesetTitle(ruleset)}`;
  if (recall(key, false)) return null;
  const dismiss = () => {
    remember(key, true);
    element.remove();
  };
  const read = () => {
    dismiss();
    openRules(ruleset);
  };
  const element = el(
    "div",
    { class: "welcome" },
    el("p", {}, `New to ${ruleset.builtin ? ruleset.title : "this game"}?`),
    button("See the rules", read, { kind: "primary" }),
    iconButton("close", "Dismiss", dismiss),
  );
  return element;
}
