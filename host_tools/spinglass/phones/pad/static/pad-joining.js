// The form with which a player joins two answers that the pad took for different ones.

import { html, setChildren } from "./dom.js";

const option = (blank, answer) => html("option", { value: JSON.stringify([blank, answer]) }, answer);

/** Its fields are made once, so that what others do leaves a half-made choice alone. */
export function joiningForm(send) {
  const [first, second] = ["pad-first", "pad-second"].map((id) => html("select", { id, required: "" }));
  const form = html(
    "form",
    {},
    html("label", { for: first.id }, "This answer"),
    first,
    html("label", { for: second.id }, "is the same as"),
    second,
    html("button", { class: "pill" }, "Join them"),
  );
  const summary = html("summary", {}, "Join two answers");
  const element = html("details", { class: "pad-joining" }, summary, form);
  const chosen = (select) => (select.value ? JSON.parse(select.value) : []);
  let lists = [];

  function offer(select, wanted) {
    const was = select.value;
    const groups = lists.flatMap(({ label, blank, answers }) => {
      const options = answers.filter((answer) => wanted(blank, answer)).map((answer) => option(blank, answer));
      return options.length ? [html("optgroup", { label }, ...options)] : [];
    });
    setChildren(select, html("option", { value: "" }, "Choose\u2026"), ...groups);
    const values = [...select.options].map(({ value }) => value);
    const kept = values.includes(was) ? was : "";
    if (select.value !== kept) select.value = kept;
    if (values.length === 2) select.value = values[1];
  }

  function draw() {
    offer(first, () => true);
    const [onBlank, picked] = chosen(first);
    offer(second, (blank, answer) => picked === undefined || (blank === onBlank && answer !== picked));
  }

  function close() {
    form.reset();
    element.open = false;
  }

  first.addEventListener("change", draw);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [[blank, one], [, other]] = [first, second].map(chosen);
    if (!send({ do: "pair_up", blank, pair: [one, other] })) return;
    close();
    summary.focus();
  });
  element.addEventListener("toggle", () => element.open && element.scrollIntoView({ block: "center" }));

  return {
    element,
    show(view, isFresh, { nameOf }) {
      const label = ({ seat, blank }) => (seat ? nameOf(seat) : view.blanks[blank - 1].line.replace("_", "____") || `Blank ${blank}`);
      lists = view.joinable.map((list) => ({ ...list, label: label(list) }));
      element.hidden = lists.flatMap(({ answers }) => answers).length < 2;
      if (isFresh) close();
      draw();
    },
  };
}
