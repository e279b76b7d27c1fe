// A phone as a seat. The scoreboard's own code draws the prompt and the scores.

import { badge, namesInGame, showBoard, showTime } from "./board.js";
import { byId, html, setChildren, setText } from "./dom.js";
import { ignoreStrayTaps } from "./double-taps.js";
import { extensionIn } from "./extension.js";
import { connect } from "./link.js";
import { setUpButtons, vibrate } from "./seat-buttons.js";
import { setUpJoining } from "./seat-joining.js";
import { setUpMore } from "./seat-more.js";
import { isQuiz } from "./sides.js";
import { describeEvent, seatName, signed } from "./words.js";

const SAID_MS = 4000;
const KEPT = ["modes", "names", "taken", "offer", "private", "extension", "view", "proposal", "has_sound"];
const OFFLINE = "Reconnecting to the table. Your seat is kept.";

// All that the page knows. The server replaces each part whole.
const table = {
  state: null,
  stateAtMs: 0,
  modes: [],
  names: {},
  seat: undefined, // null once the server has said that this phone has none
  taken: [],
  offer: null,
  private: {},
  extension: null,
  view: null,
  proposal: null,
  has_sound: false,
  nameOf: (seat) => table.names[seat] ?? seatName(seat),
};
const trouble = { dismissed: null, offline: null, unplugged: null };
let saidTimer;
let lastBeat;
let isDrawDue = false;
let hasReconnected = false;

function say(sentence, kind = "") {
  byId("said").className = kind;
  byId("said").textContent = sentence;
  clearTimeout(saidTimer);
  saidTimer = setTimeout(() => byId("said").replaceChildren(), SAID_MS);
}

function refuse(sentence) {
  if (!table.seat) return joining.refuse(sentence);
  say(sentence, "refusal");
  buttons.giveBackTyped();
}

function setTrouble(kind, sentence) {
  trouble[kind] = sentence;
  const first = Object.values(trouble).find(Boolean);
  setText(byId("lost"), first ?? "");
  document.body.classList.toggle("offline", Boolean(first));
}

function hear(event) {
  const isNews = ["vote", "scratched", "notice"].includes(event.event) || event.state === "done";
  const sentence = table.seat && isNews && describeEvent(event, namesInGame(table));
  if (sentence) say(sentence);
  if (event.state === "done") vibrate(600);
}

/** An owner's game chooses its own keys, so they are shown as they come. */
function showPrivate() {
  const inWords = (value) =>
    Array.isArray(value) ? value.map(inWords).join(", ") : typeof value === "string" ? value : JSON.stringify(value);
  const rows = Object.entries(table.private).flatMap(([key, value]) => [
    html("dt", {}, key.replaceAll("_", " ")),
    html("dd", {}, inWords(value)),
  ]);
  byId("private").hidden = !rows.length;
  setChildren(byId("private").querySelector("dl"), ...rows);
}

/** The device's hints are for the whole table. To a player who waits, "NO: done" would mislead. */
function ownHints({ state, offer }) {
  return state.prompt.hints.flatMap(([label, does]) => {
    const named = label.toLowerCase().match(/\b(yes|no|spin|timer|undo)\b/g) ?? [];
    if (/^Hold/.test(label)) return named.some((button) => button in offer.holds) ? [[label, does]] : [];
    if (named.length && !named.some((button) => offer.presses.includes(button))) return [];
    if (offer.has_move === null || !/YES|NO/.test(label)) return [[label, does]];
    return /^Others'/.test(label) === offer.has_move ? [] : [[named[0].toUpperCase(), does]];
  });
}

function draw() {
  isDrawDue = false;
  const { seat, state } = table;
  byId("joining").hidden = seat !== null;
  byId("seated").hidden = !seat || !state;
  if (seat === null) joining.show();
  if (byId("seated").hidden) return;
  const { acting } = state.prompt;
  const isMyMove = acting.length === 1 && acting[0] === seat;
  if (isMyMove && !document.body.classList.contains("my-move")) vibrate(80);
  document.body.classList.toggle("my-move", isMyMove);
  byId("seated").className = `seat${seat}`;
  const marks = [isMyMove && ["Your move", "spin"], state.voted.includes(seat) && ["Voted", "timer"]];
  const chips = marks.filter(Boolean).map(([words, kind]) => html("span", { class: `chip ${kind}` }, words));
  setChildren(byId("me"), badge(seat), html("bdi", {}, table.nameOf(seat)), ...chips);
  byId("slower").hidden = !isQuiz(state);
  byId("asker").hidden = !isQuiz(state) || state.phase !== "join";
  showBoard({ ...table, state: { ...state, prompt: { ...state.prompt, hints: ownHints(table) } } });
  buttons.show(table.offer);
  more.show();
  showPrivate();
  extension.show(table.extension, table.view, table);
  if (hasReconnected) extension.connected();
  hasReconnected = false;
}

/** Draws once, when all the parts of a message are in. */
const keep = (key) => (value) => {
  table[key] = value;
  if (!isDrawDue) queueMicrotask(draw);
  isDrawDue = true;
};

const sendIfOpen = connect({
  connected(connected) {
    setTrouble("offline", connected ? null : OFFLINE);
    hasReconnected = connected;
    more.sound.silence(); // the end of a note may have been lost
  },
  dismissed: (why) => setTrouble("dismissed", why),
  unplugged: (why) => setTrouble("unplugged", why && `Waiting for the device. ${why}`),
  ...Object.fromEntries(KEPT.map((key) => [key, keep(key)])),
  beat: (beat) => (lastBeat = beat),
  tones: (tones) => more.sound.play(tones),
  added(points) {
    say(`${signed(points.at(-1))} is on your score.`);
    buttons.added();
  },
  seat(seat) {
    // Nothing that an extension holds for one seat may be carried over to another.
    if (table.seat && seat !== table.seat) location.reload();
    else keep("seat")(seat);
  },
  state(state) {
    table.stateAtMs = performance.now();
    keep("state")(state);
  },
  events: (events) => events.forEach(hear),
  refusals: (sentences) => refuse(sentences.at(-1)),
  namesakes: (seats) => joining.offerMove(seats.at(-1)),
});

/** Nothing is queued: a press that arrives late would mean something else. */
function send(message) {
  const isSent = sendIfOpen({ ...message, beat: lastBeat });
  if (!isSent) refuse("Not sent: this phone cannot reach the table.");
  return isSent;
}

const joining = setUpJoining(table, send);
const buttons = setUpButtons(send);
const more = setUpMore(table, send);
const extension = extensionIn(byId("extension"), sendIfOpen);
ignoreStrayTaps();
// What is this seat's own goes between the prompt and the scores.
byId("standings").before(byId("choose-game"), byId("private"), byId("adding"), byId("extension"));
// If the field lost the focus, the keyboard would go and the page would move in the middle of a tap.
byId("sheet").addEventListener("mousedown", (event) => {
  if (event.target.closest("button") && document.activeElement.matches("input, textarea")) event.preventDefault();
});

setInterval(() => {
  if (!byId("seated").hidden && !document.body.classList.contains("offline")) showTime(table);
}, 100);
