// What a sweep found: how one figure at a time moves with the key, as a table that is also a plot.

import { el, icon } from "../dom.js";
import { field } from "../forms.js";
import { button } from "../ui/buttons.js";
import { fileLink } from "../ui/file-link.js";

/**
 * @typedef {{value: number, low: number, high: number}} Estimate
 * @typedef {{key: string, label: string, unit: string, estimates: (Estimate | null)[]}} Figure
 * @typedef {{id: string, sweep: {key: string, names: string[], findings: string[], figures: Figure[]}}} Swept
 */

const FAIRNESS = "results.white_score";
const LENGTH = "length.mean";

/**
 * @param {Swept} swept
 * @param {string} label The key's.
 * @param {(value: string) => void} onUse
 */
export function sweepView({ id, sweep: { names, findings, figures } }, label, onUse) {
  const [fairness, others] = [
    figures.find(({ key }) => key === FAIRNESS),
    figures.filter(({ key }) => key !== FAIRNESS),
  ];
  const choice = el(
    "select",
    { class: "input" },
    ...others.map(({ key, label }) => el("option", { value: key, selected: key === LENGTH }, label)),
  );
  const other = el("div");
  const show = () => other.replaceChildren(plot(others[choice.selectedIndex], names));
  choice.addEventListener("change", show);
  show();
  const uses = names.map((name) =>
    Object.assign(
      button(name, () => onUse(name)),
      { ariaLabel: `Use ${label} ${name}` },
    ),
  );
  return [
    el("ul", { "aria-label": "Findings" }, ...findings.map((finding) => el("li", {}, finding))),
    el("div", {}, fairness && plot(fairness, names)),
    field("Another figure", choice),
    other,
    el("p", { class: "soft" }, "Each bar is a 95% interval. More time narrows them."),
    el("div", { class: "sweep-uses" }, el("span", { class: "soft" }, "Use"), ...uses),
    fileLink(`/sweep/${id}/sweep.html`, { class: "button" }, icon("graph"), "Open the full sweep"),
  ];
}

/**
 * @param {Figure} figure
 * @param {string[]} names
 */
function plot({ key, label, unit, estimates }, names) {
  const even = key === FAIRNESS ? 0.5 : undefined;
  const ends = [...estimates.flatMap((one) => (one ? [one.low, one.high] : [])), ...(even ? [even] : [])];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const shown = (/** @type {number} */ value) =>
    value.toLocaleString("en", unit === "share" ? { style: "percent" } : { maximumSignificantDigits: 3 });
  const row = (/** @type {Estimate | null} */ estimate, /** @type {number} */ index) => {
    const bar = el(
      "td",
      { class: "sweep-bar", "aria-hidden": "true" },
      estimate && el("span"),
      even ? el("i") : null,
    );
    for (const [name, value] of Object.entries({ ...estimate, even })) {
      if (value !== undefined)
        bar.style.setProperty(`--${name}`, String(most > least ? (value - least) / (most - least) : 0.5));
    }
    const words = estimate
      ? [
          el("b", {}, shown(estimate.value)),
          el("small", {}, ` ${shown(estimate.low)} to ${shown(estimate.high)}`),
        ]
      : ["Too few games"];
    return el("tr", {}, el("th", { scope: "row" }, names[index]), bar, el("td", {}, ...words));
  };
  const caption = el("caption", {}, label, even ? el("small", {}, " (the line is even)") : null);
  return el("table", { class: "sweep-plot" }, caption, el("tbody", {}, ...estimates.map(row)));
}
