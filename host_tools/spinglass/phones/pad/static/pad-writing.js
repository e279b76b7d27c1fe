// The pad while answers are being typed. Its fields are made once, so the keyboard stays up.

import { html, setChildren, setText } from "./dom.js";

const field = (attributes) =>
  html("input", { autocomplete: "off", autocapitalize: "none", dir: "auto", ...attributes });

function tooLong(text, view) {
  const length = [...text].length;
  return length > view.most_letters ? `Shorten that to ${view.most_letters} letters. It has ${length}.` : "";
}

const inheritance = ({ inherited }) =>
  inherited ? `This seat's last phone typed ${inherited} here. That is kept, and stays secret.` : "";

export function scratchForm(sheet) {
  const title = html("label", { for: "pad-answer" });
  const input = field({ id: "pad-answer", enterkeyhint: "enter", placeholder: "One phrase, then Enter" });
  const add = html("button", { class: "pill" }, "Add");
  const refusal = html("p", { class: "pad-refusal", role: "alert" });
  const list = html("ol", { class: "pad-typed", reversed: "" });
  const help = html("p", { class: "pad-help" });
  const element = html("form", { novalidate: "" }, title, html("div", { class: "pad-entry" }, input, add), refusal, list, help);
  let view;

  const added = () => sheet.lines().slice(0, -1);

  /** Returns whether the line being typed was taken. If not, it stays in the field. */
  function keep(answers) {
    const isFull = answers.length >= view.most_answers && input.value;
    const trouble = isFull ? `This card takes ${view.most_answers} answers at most.` : tooLong(input.value, view);
    setText(refusal, trouble);
    sheet.edit([...answers, trouble ? "" : input.value]);
    draw();
    return !trouble;
  }

  function draw() {
    const remove = (text, at) => html("button", { type: "button", "data-at": at, "aria-label": `Remove ${text}` }, "×");
    const rows = added().map((text, at) => html("li", {}, html("div", {}, html("bdi", {}, text), remove(text, at))));
    setChildren(list, ...rows.reverse());
  }

  input.addEventListener("input", () => keep(added()));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (text && keep(added())) {
      input.value = "";
      keep([...added(), text]);
    }
    input.focus();
  });
  element.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  list.addEventListener("click", ({ target }) => {
    if (target.dataset.at) keep(added().filter((_, at) => at !== +target.dataset.at));
  });

  return {
    element,
    show(next, isFresh) {
      view = next;
      setText(title, view.word ? `Phrases with ${view.word}` : "Phrases with the card's word");
      setText(help, inheritance(view));
      if (isFresh) {
        input.value = sheet.lines().at(-1) ?? "";
        setText(refusal, "");
        input.focus();
      }
      draw();
    },
  };
}

export function matchForm(sheet) {
  const inputs = [1, 2, 3].map((blank) => field({ id: `pad-blank${blank}`, enterkeyhint: blank < 3 ? "next" : "done" }));
  const labels = inputs.map(({ id }) => html("label", { for: id }));
  const refusal = html("p", { class: "pad-refusal", role: "alert" });
  const help = html("p", { class: "pad-help" });
  const element = html("div", {}, help, ...inputs.flatMap((input, at) => [labels[at], input]), refusal);
  let view;

  element.addEventListener("input", () => {
    const troubles = inputs.map(({ value }) => tooLong(value, view));
    setText(refusal, troubles.find(Boolean) ?? "");
    sheet.edit(inputs.map(({ value }, at) => (troubles[at] ? "" : value)));
  });
  element.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    const next = inputs[inputs.indexOf(target) + 1];
    if (next) next.focus();
    else target.blur();
  });

  return {
    element,
    show(next, isFresh, { state, seat }) {
      view = next;
      const isReady = state.ready?.includes(seat);
      const advice = isReady ? "You are ready. Waiting for the others." : "Guess the others' words, then press YES.";
      setText(help, `${advice} ${inheritance(view)}`.trim());
      labels.forEach((label, at) => setText(label, view.blanks[at].replace("_", "____") || `Blank ${at + 1}`));
      if (isFresh) {
        inputs.forEach((input, at) => (input.value = sheet.lines()[at] ?? ""));
        setText(refusal, "");
      }
    },
  };
}
