// The field that shows the position as a FEN, and takes one, or a link that holds one.

import { el } from "../dom.js";
import { CODE, field, setValue } from "../forms.js";
import { pastedQuery } from "../pasted-link.js";
import { MAX_FEN_CHARS, problemAt } from "../ui/workbench.js";
import { blamed } from "../words.js";
import { linkedWork } from "./address.js";

/** @import { Editor } from "./editor.js" */
/** @import { Judge } from "./judge.js" */

/**
 * @param {Editor} editor
 * @param {Judge} judge
 */
export function fenField(editor, judge) {
  const input = el("textarea", { ...CODE, rows: 3 });
  const problem = problemAt(input, { isLive: false });
  const show = () => {
    if (!judge.isCurrent) return;
    const { refusal, fen } = judge;
    input.placeholder = fen;
    if (document.activeElement !== input) setValue(input, fen);
    problem.say(editor.work.isTyped && refusal?.code === "bad-request" ? blamed(refusal).reason : "");
  };
  const take = async () => {
    const text = input.value.trim();
    const query = pastedQuery(text);
    // What cannot be opened as a link is refused as a FEN, in the usual place.
    const linked = query && (await linkedWork(query).catch(() => null));
    if (input.value.trim() !== text) return;
    if (!linked) return text && editor.typeFen(text.slice(0, MAX_FEN_CHARS));
    input.value = linked.fen;
    editor.change("Open a link", linked);
  };
  judge.watch(show);
  input.addEventListener("blur", show);
  input.addEventListener("input", take);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    setValue(input, judge.fen);
  });
  return el("div", {}, field("FEN", input), problem.element);
}
