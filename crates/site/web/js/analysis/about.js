// What is being analysed, and the ways to bring other work in or take this elsewhere.

/** @import { Desk } from "./desk.js" */
import { el, icon } from "../dom.js";
import { linkTo } from "../links.js";
import { button } from "../ui/buttons.js";
import { resultText, rulesetTitle } from "../words.js";
import { fetchDialogs } from "./later.js";

/** @param {Desk} desk */
export function about(desk) {
  const title = el("h1");
  const facts = el("p", { class: "soft" });
  const setup = () => ({ ruleset: desk.study.ruleset, fen: desk.node.fen });
  /** @param {(dialogs: typeof import("./dialogs.js")) => unknown} open */
  const opening = (open) => () => fetchDialogs().then(open, (error) => desk.complain(error));
  const playOn = opening(({ openNewGame }) =>
    openNewGame({ ...setup(), color: desk.position?.turn ?? "white" }),
  );
  const play = button("Play from here", playOn, { symbol: "next", kind: "wide" });
  const editor = el("a", { class: "button" }, icon("edit"), "Editor");
  const tools = [
    button(
      "New",
      opening(({ openNew }) => openNew(desk)),
      { symbol: "plus" },
    ),
    button(
      "Import",
      opening(({ openImport }) => openImport(desk)),
      { symbol: "upload" },
    ),
    button(
      "Export",
      opening(({ openExport }) => openExport(desk)),
      { symbol: "download" },
    ),
    button(
      "Saved",
      opening(({ openSaved }) => openSaved(desk)),
      { symbol: "folder" },
    ),
    play,
    editor,
    button(
      "Rules",
      opening(({ openRules }) => openRules(desk.study.ruleset)),
      { symbol: "rules" },
    ),
  ];
  desk.on(["open", "edit"], () => {
    title.textContent = desk.study.title;
    facts.textContent = factsOf(desk.study).join(" · ") || "Analysis board";
    document.title = `Analysis · ${desk.study.title} · hpchess`;
  });
  desk.on(["step", "position"], () => {
    editor.href = linkTo("/editor", setup());
    play.disabled = Boolean(desk.position?.outcome);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const isTyping = target instanceof Element && target.closest("input, textarea");
    const text = clipboardData?.getData("text").trim();
    if (text && !isTyping && !document.querySelector("dialog"))
      opening(({ openImport }) => openImport(desk, text))();
  });
  return el(
    "div",
    { class: "card analysis-about" },
    title,
    facts,
    el("div", { class: "analysis-tools" }, ...tools),
  );
}

/** @param {Desk["study"]} study */
function factsOf(study) {
  const { result, reason } = study.ending;
  const game = rulesetTitle(study.ruleset);
  const ending = [result !== "*" && resultText(result), reason?.replace("-", " ")].filter(Boolean).join(", ");
  return [game !== study.title && game, ending, study.tag("Event"), study.tag("Date")].filter(Boolean);
}
