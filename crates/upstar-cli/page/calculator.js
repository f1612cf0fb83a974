// The calculator: each line, with its answer typeset and its picture.

import { ask } from "./ask.js";
import { attempt, control, find, make, offer, onSubmit, picture, remember, typeset } from "./dom.js";
import { CALCULATIONS } from "./examples.js";

/** @import { Drawn, Runs } from "./ask.js" */
/** @typedef {Drawn & {text: string, set: {runs: Runs, latex: string} | null}} Answer */

const [list, field] = [find("#calculator .history"), control("calculator", "input")];

/** The lines that were answered. The server keeps no variables, so those that matter go with each question. @type {string[]} */
let lines = [];
/** Every line that was typed, and which of them the arrow keys have reached. @type {string[]} */
const typed = [];
let recalled = 0;

const keep = () => remember("calculator", lines.map((line) => ["line", line]));

/** @param {string} name @param {string} text */
const copier = (name, text) => make("button", { onclick: () => navigator.clipboard.writeText(text) }, name);

/** The earlier lines that `input` may depend on: those that assign, and those that a `_` stands for. @param {string} input */
function setup(input) {
  /** @type {string[]} */
  const needed = [];
  let next = input;
  for (const line of [...lines].reverse()) {
    const isNeeded = /\b_\b/.test(next) || /(^|;)\s*(def\s|[\p{L}\d_]+\s*=(?!=))/u.test(line);
    if (isNeeded) needed.unshift(line);
    next = isNeeded ? line : "";
  }
  return needed;
}

/** Gives whether the line was answered. @param {string} input */
async function evaluate(input) {
  const failure = make("div", { className: "error" });
  const entry = make("li", {}, make("code", {}, input), failure);
  const question = { ask: "eval", input, setup: setup(input) };
  let isAnswered = false;
  list.append(entry);
  recalled = typed.push(input);
  await attempt(failure, input, async () => {
    /** @type {Answer} */
    const answer = await ask(question);
    if (answer.set) {
      const copies = [copier("text", answer.text), copier("LaTeX", answer.set.latex)];
      entry.append(typeset(answer.set.runs), make("div", { className: "downloads" }, "Copy:", ...copies));
    } else if (!answer.text.startsWith("picture:")) {
      entry.append(make("pre", {}, answer.text));
    }
    entry.append(...picture(question, answer));
    lines.push(input);
    keep();
    isAnswered = true;
  });
  if (!isAnswered && !failure.textContent) failure.append("stopped, since another line was entered");
  field.scrollIntoView({ block: "nearest" });
  return isAnswered;
}

function clear() {
  lines = [];
  list.replaceChildren();
  keep();
}

onSubmit("calculator", async () => {
  const input = field.value.trim();
  if (input && (await evaluate(input)) && field.value.trim() === input) field.value = "";
});
control("calculator", "clear").addEventListener("click", clear);
field.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), typed.length);
  field.value = typed[recalled] ?? "";
});
offer("calculator", CALCULATIONS, evaluate);

/** @param {URLSearchParams} state */
export async function show(state) {
  const wanted = state.getAll("line");
  field.focus();
  if (JSON.stringify(wanted) === JSON.stringify(lines)) return;
  clear();
  for (const line of wanted) if (!(await evaluate(line))) break;
}
