// A phone while answers are read. Each button carries the message that it sends.

import { html, setChildren } from "./dom.js";
import { joiningForm } from "./pad-joining.js";
import { answerRow, blanks, lateAnswers, listHeading, matchPrompt, objection, question } from "./pad-parts.js";

const REST_MS = 500;
const STRIKE_FOR_PAPER = "Strike any answer that a player on paper has too.";
const QUESTIONS_WORTH_A_SWEEP = 3;

const button = (words, message, attributes = {}) =>
  html("button", { class: "pill", type: "button", "data-sends": JSON.stringify(message), ...attributes }, words);
const large = (words, message, colour) => button(words, message, { class: `pad-go ${colour}` });
const help = (words) => html("p", { class: "pad-help" }, words);
const choices = (...buttons) => html("span", { class: "pad-choices" }, ...buttons);
const rule = (questions, same, words = same ? "Same" : "Different", attributes = {}) =>
  button(words, { do: "rule", names: questions.map(({ key }) => key), same }, attributes);

/** What has been ruled, by the table or by the pad, and can be turned round. */
function rulings(view) {
  const row = (each) => {
    const words = each.same ? "Different" : "Same";
    const attributes = { "aria-label": `${words}: ${each.pair.join(" and ")}`, "data-about": each.key };
    return question(each, choices(rule([each], !each.same, words, attributes)));
  };
  return [...view.questions, ...view.typography].filter(({ same }) => same !== null).map(row);
}

/** The first thing that must be decided before play goes on. */
function decision(view, table) {
  const [late] = view.late;
  if (late) {
    const admit = (count) => button(count ? "They count" : "Too late", { do: "late", seat: late.seat, count });
    return lateAnswers(late, table, view.may_admit.includes(late.seat) ? choices(admit(true), admit(false)) : "");
  }
  const open = view.questions.filter(({ same }) => same === null);
  const sweep = open.length >= QUESTIONS_WORTH_A_SWEEP ? rule(open, false, `All ${open.length} differ`) : "";
  return open[0] && question(open[0], choices(rule([open[0]], true), rule([open[0]], false), sweep));
}

const goOn = (view, words) => (view.may_go_on && !view.hindrance ? [large(words, { do: "next" }, "yes")] : []);

// Scratch.

function answerButton({ text: answer, status }, view, seat, isMine) {
  const labelled = (words, message) => [button(words, { ...message, answer }, { "aria-label": `${words}: ${answer}`, "data-about": `${isMine} ${answer}` })];
  if (status === "struck" && isMine) return labelled("Put back", { do: "strike", struck: false });
  if (status !== "stands") return [];
  if (view.unnamed_scratch && (!isMine || seat === view.reader)) return labelled("This one", { do: "name_scratch" });
  return isMine ? labelled("Strike", { do: "strike", struck: true }) : labelled("Object", { do: "object" });
}

function answerList(rows, view, table, isMine) {
  const row = (each) => {
    const isDebated = rows === view.list && each.text === view.debated;
    return answerRow(each, table, { isDebated, withReason: true }, ...answerButton(each, view, table.seat, isMine));
  };
  return html("ol", { class: isMine ? "pad-list pad-mine" : "pad-list" }, ...rows.map(row));
}

function debate(view, table) {
  const [call] = objection(view, table);
  if (view.unnamed_scratch) call.append(choices(button("None of these", { do: "name_scratch", answer: "" })));
  else if (view.objectors.includes(table.seat)) call.append(choices(button("Withdraw", { do: "withdraw" })));
  else if (view.debated && view.reader !== table.seat) call.append(choices(button("I object too", { do: "object", answer: view.debated })));
  return call;
}

function scratch(view, table) {
  const isMyTurn = view.reader === table.seat;
  const mine = isMyTurn || !view.mine.length ? [] : [
    html("h4", {}, "Your own list"),
    help(view.on_paper.length ? STRIKE_FOR_PAPER : ""),
    answerList(view.mine, view, table, true),
  ];
  const pending = decision(view, table);
  if (!view.list.length) return { body: [], mine, foot: pending ? [pending] : [] };
  const call = debate(view, table) ?? pending;
  return {
    body: [listHeading(view, table), help(isMyTurn && view.on_paper.length ? STRIKE_FOR_PAPER : ""), answerList(view.list, view, table, isMyTurn)],
    mine,
    foot: [...(call ? [call] : []), ...goOn(view, isMyTurn ? "My list is done" : "This list is done")],
  };
}

// Match.

function matchButtons(view, table) {
  if (!view.on_paper.includes(view.reader)) return goOn(view, view.on_paper.length ? "Nobody else? Go on" : "Score the card");
  const word = view.mine[view.blank - 1];
  const isIn = view.group.includes(table.seat);
  const words = isIn ? "Not my word after all" : `That is my word: ${word}`;
  return view.may_join && word ? [large(words, { do: "join", same: !isIn }, isIn ? "no" : "yes")] : [];
}

function duelButtons(view) {
  const verb = view.on_paper.length ? "Show" : "Name";
  const name = (blank) => large(`${verb} blank ${blank}: ${view.mine[blank - 1] || "(nothing)"}`, { do: "name_blank", blank }, "timer");
  return view.may_name.map(name);
}

function matchOrDuel(view, table) {
  const [title, next] = matchPrompt(view, table);
  const isDuel = view.kind === "duel";
  const isForOthers = isDuel ? !view.on_paper.length && view.reader !== table.seat : !view.on_paper.includes(table.seat);
  const pending = decision(view, table);
  const last = isDuel ? (view.on_paper.length ? [] : goOn(view, "Go on")) : matchButtons(view, table);
  return {
    body: [title, ...(isForOthers ? [] : [next]), ...(isDuel ? duelButtons(view) : []), blanks(view, table)],
    foot: pending ? [pending] : last,
  };
}

/** The device does not know a printed card's word, and the judge needs it. */
function wordForm(send) {
  const input = html("input", { id: "pad-word", autocomplete: "off", autocapitalize: "characters", enterkeyhint: "done" });
  const label = html("label", { for: "pad-word" }, "The card's word, for the judge's advice");
  const form = html("form", {}, label, html("div", { class: "pad-entry" }, input, html("button", { class: "pill" }, "Set")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (send({ do: "word", word: input.value })) input.blur();
  });
  let shown;
  return {
    form,
    show({ kind, dealt, word, card }) {
      form.hidden = kind !== "scratch" || dealt;
      if (shown !== `${card} ${word}`) input.value = word ?? "";
      shown = `${card} ${word}`;
    },
  };
}

/** What comes and goes is in the foot, so that no answer moves under a finger. */
export function readingPage(link) {
  const body = html("div", { class: "pad-body" });
  const foot = html("div", { class: "pad-foot", "aria-live": "polite" });
  const word = wordForm(send);
  const joining = joiningForm(send);
  const below = html("div", { class: "pad-body" });
  const element = html("div", {}, body, joining.element, below, word.form, foot);
  const rests = new Map();
  let view;

  function send(message) {
    return link.send({ ...message, place: view.place });
  }

  /** A tap that was meant for what has just gone, such as the keyboard, must not land here. */
  function rest(part) {
    part.classList.add("pad-resting");
    clearTimeout(rests.get(part));
    rests.set(part, setTimeout(() => part.classList.remove("pad-resting"), REST_MS));
  }

  element.addEventListener("click", ({ target }) => {
    if (target.dataset.sends) send(JSON.parse(target.dataset.sends));
  });

  return {
    element,
    show(next, isFresh, table) {
      const hasMovedOn = isFresh || next.place !== view.place;
      if (hasMovedOn) rest(element);
      view = next;
      const parts = view.kind === "scratch" ? scratch(view, table) : matchOrDuel(view, table);
      const footWas = foot.firstChild;
      const focused = document.activeElement;
      setChildren(body, ...parts.body);
      setChildren(below, ...rulings(view), ...(parts.mine ?? []));
      setChildren(foot, ...parts.foot);
      if (foot.firstChild !== footWas) rest(foot);
      word.show(view);
      joining.show(view, hasMovedOn, table);
      // A button that is drawn afresh would lose a keyboard its place.
      const isItsHeir = ({ dataset }) => dataset.about === focused.dataset.about;
      if (!focused.isConnected && !hasMovedOn) [...element.querySelectorAll("[data-about]")].find(isItsHeir)?.focus({ preventScroll: true });
    },
  };
}
