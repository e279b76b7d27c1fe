// What the TV and the phones both draw while answers are read.

import { badge } from "./board.js";
import { html } from "./dom.js";

const VERDICTS = { plausible: "plausible", cheap: "cheap", no_root: "lacks the word" };
const FAULTS = { twice: "listed twice", scratched: "scratched", struck: "struck out" };

const text = (words) => html("bdi", {}, words);
const quoted = (words) => html("q", {}, text(words));

/** Each name is set apart, so that one written right to left cannot reorder the sentence. */
function names(seats, { nameOf }) {
  const joint = (at) => (at === 0 ? "" : at === seats.length - 1 ? " and " : ", ");
  return seats.flatMap((seat, at) => [joint(at), text(nameOf(seat))]);
}

const heading = (seat, table, rest) =>
  html("h3", {}, badge(seat), html("span", {}, text(table.nameOf(seat)), rest));

export function listHeading(view, table) {
  const standing = view.list.filter(({ status }) => status === "stands").length;
  const title = heading(view.reader, table, view.word ? `'s list for ${view.word}` : "'s list");
  title.append(html("b", { class: "pad-count" }, `${standing} of ${view.list.length}`));
  return title;
}

/** A phone has room for the judge's reason, and the TV for its verdict. */
export function answerRow({ text: answer, status, sharers, advice }, table, { isDebated, withReason }, ...buttons) {
  const notes = [];
  if (status === "shared") notes.push("also ", ...names(sharers, table));
  else if (status !== "stands") notes.push(FAULTS[status]);
  else if (advice) notes.push(withReason && advice.verdict !== "plausible" ? advice.reason : VERDICTS[advice.verdict]);
  const note = html("small", { class: status === "stands" ? (advice?.verdict ?? "") : "" }, ...notes);
  const words = html("div", {}, text(answer), " ", note);
  return html("li", { class: isDebated ? `${status} debated` : status }, words, ...buttons);
}

export function objection(view, table) {
  if (view.unnamed_scratch) return [html("p", { class: "pad-call" }, "Scratched! Which answer was it? Tap it on a phone.")];
  if (!view.objectors.length) return [];
  const what = view.debated ? [" to ", quoted(view.debated)] : [];
  const advice = view.list.find((row) => row.text === view.debated)?.advice;
  const more = html("small", {}, "One more objection scratches it. ", advice && advice.verdict !== "plausible" ? advice.reason : "");
  return [html("p", { class: "pad-call" }, html("span", {}, ...names(view.objectors, table), " objects", ...what, ". ", more))];
}

export function question({ pair: [first, second], same }, ...buttons) {
  const [lead, joint, end] = same === null ? ["Are ", " and ", " the same?"] : ["", same ? " counts as " : " is not ", "."];
  const words = html("span", {}, lead, quoted(first), joint, quoted(second), end);
  return html("p", { class: same === null ? "pad-call pad-question" : "pad-ruling" }, words, ...buttons);
}

export function lateAnswers({ seat, answers }, table, ...buttons) {
  const listed = answers.flatMap((answer, at) => [at ? ", " : ": ", quoted(answer)]);
  const words = html("span", {}, ...names([seat], table), "'s phone was late with its last changes", ...listed, ". Do they count?");
  return html("p", { class: "pad-call" }, words, ...buttons);
}

export function blanks(view, table) {
  const group = ({ word, others, seats }) =>
    html("li", { class: seats.length > 1 ? "alike" : "" }, text(word || "(nothing)"), ...others.flatMap((other) => [" / ", text(other)]), " ", html("small", {}, ...names(seats, table)));
  const isInFocus = (blank) => blank === view.blank && (view.kind === "duel" || view.on_paper.length);
  const column = ({ line, groups }, at) =>
    html(
      "section",
      { class: isInFocus(at + 1) ? "now" : "" },
      html("h4", {}, text(line.replace("_", "____") || `Blank\u00a0${at + 1}`)),
      groups ? html("ul", {}, ...groups.map(group)) : html("p", { class: "pad-help" }, "Still secret"),
    );
  return html("div", { class: "pad-blanks" }, ...view.blanks.map(column));
}

/** A heading, and a sentence that says what happens next. */
export function matchPrompt(view, table) {
  const say = (...words) => html("p", { class: "pad-help pad-next" }, ...words);
  if (view.kind === "duel") {
    const verdict = view.matched === null ? "" : view.matched ? ": a match!" : ": no match";
    const next = view.on_paper.length ? "Name a blank, and both show it. YES is a match, and NO is none." : "";
    return [heading(view.reader, table, `'s try${verdict}`), say(next || (view.blank ? "" : "Name the blank that you are surest of."))];
  }
  if (!view.on_paper.length) return [heading(view.reader, table, " scores this card"), say("Check the groups first.")];
  const joined = view.group.length > 1 ? ["So far: ", ...names(view.group, table), "."] : [];
  return [heading(view.reader, table, ` reads blank ${view.blank}`), say("The same word on paper? Press your YES. ", ...joined)];
}
