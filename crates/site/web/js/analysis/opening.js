// The dialogs that put other work on the desk: a new board, and a FEN, PGN or link.

/** @import { Desk } from "./desk.js" */
/** @import { Work } from "./sources.js" */
/** @import { Listed } from "./types.js" */
import { ApiError, offeredRulesets } from "../api.js";
import { el } from "../dom.js";
import { CODE, complainAt, field, fileButton } from "../forms.js";
import { rulesFields, rulesOf } from "../new-game/rules.js";
import { pastedQuery } from "../pasted-link.js";
import { openDialog } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { blamed, counted, explained, resultText } from "../words.js";
import { newEntry } from "./keeper.js";
import { fromQuery, fromSetup, readPgn, switchTo } from "./sources.js";
import { Study } from "./study.js";

const OPENED = "opened";
const MAX_PGN_BYTES = 4 * 1024 * 1024;
/** A longer file is not put in the text box, where it would make typing slow. */
const MOST_SHOWN_CHARACTERS = 100_000;
/** A line whose first word is cut by slashes. The reader says what else may be wrong with it. */
const FEN_LINE = /^[\w()]*(\/[\w()]*){3,}/;
/** A line that begins with a tag, a comment or a numbered move. */
const PGN_LINE = /^([[{]|\d+\.)/;
const GAME_PAGE = /^[^?#]*\/game\/(?:\?id=)?([\w-]+)/;

/** @type {{pgn: string, games: Listed[]} | null} The last file of many games, so that another can be chosen. */
let collection = null;
/** What the Import dialog held when it was closed with nothing imported. */
let draft = "";

/** A dialog with a choice of rules, which stays open with the reason if the work cannot be had. */
class Opener {
  problem = el("p", { class: "notice error", role: "alert" });
  form = el("form", { class: "stack new-game" });
  /** @type {HTMLElement | null} The field that a refusal is about, unless it names another. */
  subject = null;

  /**
   * @param {Desk} desk
   * @param {string} title
   */
  constructor(desk, title) {
    this.desk = desk;
    this.dialog = openDialog(title, this.form);
  }

  /** @param {unknown} error Said at the field that it is about, if there is one. */
  complain = (error) => {
    const { field, reason } = blamed(error);
    const named = this.form.elements.namedItem(field === "ruleset" ? "toml" : (field ?? ""));
    const control = named instanceof HTMLElement && named.checkVisibility() ? named : this.subject;
    if (control && !(error instanceof ApiError && error.code === "offline")) complainAt(control, reason);
    else this.problem.replaceChildren(explained(error));
  };

  /** With no list of games to be had, the rules in use are still offered. */
  async rulesFields() {
    const rulesets = await offeredRulesets().catch(this.complain);
    return rulesFields(rulesets ?? [], { ruleset: this.desk.study.ruleset });
  }

  get rules() {
    return rulesOf(/** @type {any} */ (Object.fromEntries(new FormData(this.form))));
  }

  attempt = oneAtATime(async (/** @type {() => Promise<Work | null>} */ getWork) => {
    this.problem.replaceChildren();
    try {
      const work = await getWork();
      if (!work || !this.dialog.open) return;
      this.dialog.close(OPENED);
      switchTo(this.desk, work);
    } catch (error) {
      this.complain(error);
    }
  });

  /** @param {() => Promise<Work | null>} getWork */
  onSubmit(getWork) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.attempt(getWork);
    });
  }
}

/** @param {Desk} desk */
export async function openNew(desk) {
  const opener = new Opener(desk, "New analysis");
  const { game, custom } = await opener.rulesFields();
  opener.form.append(
    game,
    custom,
    opener.problem,
    el("button", { class: "button primary" }, "Start analysing"),
  );
  opener.onSubmit(() => fromSetup(opener.rules));
}

/**
 * @param {Desk} desk
 * @param {string} [pasted]
 */
export async function openImport(desk, pasted = "") {
  const opener = new Opener(desk, "Import");
  const box = el("textarea", { ...CODE, rows: 6 });
  const chooser = el("div", { class: "field" });
  let unshown = "";
  box.value = draft;
  opener.subject = box;
  opener.dialog.addEventListener("close", () => {
    draft = opener.dialog.returnValue === OPENED ? "" : box.value;
  });

  const offerGames = () => {
    if (!collection) return;
    const { pgn, games } = collection;
    const choose = (/** @type {number} */ game) =>
      opener.attempt(async () => workOf(await readPgn({ pgn, game, ruleset: opener.rules.ruleset })));
    chooser.replaceChildren(
      el("span", {}, `Choose one of ${counted(games.length, "game")}`),
      gameList(games, choose),
    );
  };
  const read = async () => {
    const text = (box.value || unshown).trimEnd();
    const { ruleset } = opener.rules;
    const query = pastedQuery(text);
    if (query) return fromLink(text, query);
    const fen = fenIn(text);
    if (fen) return fromSetup({ ruleset, fen });
    const answer = await readPgn({ pgn: text, ruleset });
    if (answer.games.length === 1) return workOf(answer);
    collection = { pgn: text, games: answer.games };
    offerGames();
    chooser.querySelector("button")?.focus();
    return null;
  };
  const take = (/** @type {string} */ text) => {
    [box.value, unshown] = text.length > MOST_SHOWN_CHARACTERS ? ["", text] : [text, ""];
    box.dispatchEvent(new Event("input", { bubbles: true }));
    if (text.includes("\uFFFD")) opener.complain("some of the text is not UTF-8: save the file as UTF-8");
    else opener.attempt(read);
  };

  const file = { accept: ".pgn,.fen,.txt", maxBytes: MAX_PGN_BYTES, onText: take, onError: opener.complain };
  const submit = el("button", { class: "button primary" }, "Import");
  const { game } = await opener.rulesFields();
  game.querySelector("legend")?.replaceChildren("Game, unless the text names one");
  const buttons = el("div", { class: "dialog-buttons" }, fileButton("Open a file…", file), submit);
  opener.form.append(field("PGN or FEN, or a link", box), game, opener.problem, buttons, chooser);
  opener.onSubmit(read);
  offerGames();
  box.focus();
  box.select();
  if (pasted) take(pasted);
}

/** @param {string} text It is taken as PGN unless it holds a position, perhaps under a title, and no game. */
function fenIn(text) {
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  const fens = lines.some((line) => PGN_LINE.test(line)) ? [] : lines.filter((line) => FEN_LINE.test(line));
  if (fens.length > 1) throw new Error(`the text holds ${fens.length} positions: import one at a time`);
  return fens.at(0);
}

/**
 * @param {string} link
 * @param {URLSearchParams} query
 */
async function fromLink(link, query) {
  const game = link.match(GAME_PAGE)?.[1];
  const work = await fromQuery(game ? new URLSearchParams({ game }) : query);
  if (!work) throw new Error("this link names no game, ruleset or position");
  return work;
}

/** @param {import("./types.js").FlatGame} game */
function workOf(game) {
  return { study: new Study(game), entry: newEntry(null) };
}

/**
 * @param {Listed[]} games
 * @param {(number: number) => void} choose
 */
function gameList(games, choose) {
  const items = games.map((game, index) => {
    if ("error" in game) return el("li", { class: "unreadable" }, explained(game.error));
    const title = el("b", {}, `${index + 1}. ${game.white ?? "White"} vs ${game.black ?? "Black"}`);
    const result = game.result === "*" ? "" : ` · ${resultText(game.result)}`;
    const facts = counted(Math.ceil(game.plies / 2), "move") + result;
    const pick = el("button", { type: "button", class: "pick" }, title, el("small", {}, facts));
    pick.addEventListener("click", () => choose(index + 1));
    return el("li", {}, pick);
  });
  return el("ul", { class: "picks" }, ...items);
}
