// The parts that forms are made of.

import { el } from "./dom.js";

/** The attributes of a field that holds notation, not prose. */
export const CODE = { class: "input code", spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/** @param {string} value A player's name. */
export function nameField(value) {
  const input = el("input", { class: "input", name: "name", maxlength: 40, autocomplete: "nickname", value });
  return field("Your name (optional)", input);
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {[value: string, ...label: (string | Node)[]][]} options
 * @param {string} chosen The first option stands in for one that is not offered.
 */
export function choices(legend, name, options, chosen) {
  const checked = options.some(([value]) => value === chosen) ? chosen : options[0][0];
  const buttons = options.map(([value, ...label]) =>
    el("label", {}, el("input", { type: "radio", name, value, checked: value === checked }), ...label),
  );
  return el(
    "fieldset",
    { class: "field", name: `${name}-field` },
    el("legend", {}, legend),
    el("div", { class: "choices" }, ...buttons),
  );
}

/**
 * A button that asks for a text file and hands over what it holds.
 * @param {string} label
 * @param {{accept: string, maxBytes: number, onText: (text: string, file: File) => void, onError: (error: Error) => void}} options
 */
export function fileButton(label, { accept, maxBytes, onText, onError }) {
  const input = el("input", { type: "file", accept, hidden: true });
  const button = el("button", { type: "button", class: "button" }, label);
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    // Lets the same file be chosen again after an edit.
    input.value = "";
    if (!file) return;
    const most = maxBytes < 2 ** 20 ? `${maxBytes / 2 ** 10} KB` : `${maxBytes / 2 ** 20} MB`;
    if (file.size > maxBytes) return onError(new Error(`the file may be at most ${most}`));
    // Unlike `file.text()`, this follows a UTF-16 byte-order mark.
    const reader = new FileReader();
    reader.onload = () => onText(String(reader.result), file);
    reader.onerror = () => onError(new Error("the file cannot be read"));
    reader.readAsText(file);
  });
  return el("span", {}, button, input);
}

let complaints = 0;

/**
 * Says under a field what is wrong with it, until anything in its form is changed.
 * @param {HTMLElement} control
 * @param {string} reason
 */
export function complainAt(control, reason) {
  const id = control.getAttribute("aria-errormessage") ?? `complaint-${++complaints}`;
  const complaint = el("p", { id, class: "notice error complaint", role: "alert" }, reason);
  document.getElementById(id)?.remove();
  (control.closest("label") ?? control).after(complaint);
  control.setAttribute("aria-errormessage", id);
  control.ariaInvalid = "true";
  const withdraw = () => {
    complaint.remove();
    control.ariaInvalid = null;
  };
  (control.closest("form") ?? control).addEventListener("input", withdraw, { once: true });
  control.focus({ preventScroll: true });
  complaint.scrollIntoView({ block: "nearest" });
}

/**
 * Leaves a field alone if it already has the value, so that its caret stays.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} value
 */
export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}
