// Draws the device's state. It decides nothing: who acts, who won and what to press all come
// from the device.

import { byId, html, setChildren, setText } from "./dom.js";
import { counts, hasClocks, isQuiz, pending, settled, sides } from "./sides.js";
import {
  bonusOf,
  clock,
  describeWin,
  fill,
  gap,
  named,
  number,
  reading,
  SEATS,
  signed,
  stopwatch,
  totals,
  VERDICTS,
  whatToWrite,
  withNames,
} from "./words.js";

export const badge = (seat) => html("b", { class: `badge seat${seat}` }, `${seat}`);
const lastVote = ({ state }) => (state.voted.length ? null : (state.last_vote ?? state.tally));

/** A game that has ended keeps its names, while those of the next one are being typed. */
export const namesInGame = (table) => (seat) => table.state?.played_as?.[seat] ?? table.nameOf(seat);
const inGame = (table) => ({ ...table, nameOf: namesInGame(table) });

function hint([button, does], inNames) {
  const kinds = button.toLowerCase().match(/spin|timer|undo|yes|no/g);
  const kind = kinds?.length === 1 ? kinds[0] : "";
  return html("li", {}, html("b", { class: `chip ${kind}` }, inNames(button)), " ", inNames(does));
}

function showMove({ state, nameOf }) {
  const { headline, figure, text, hints, acting } = state.prompt;
  const templates = new Map(Object.entries(state.prompt.templates ?? {}));
  const inNames = (words) => (templates.has(words) ? fill(templates.get(words), nameOf) : withNames(words, nameOf));
  const winners = state.winners ?? [];
  const seats = winners.length ? winners : acting.length === 1 ? acting : [];
  // The players' rows have the clocks' totals, and a host's line in remote comes with no headline.
  const timesUp = hasClocks(state) && state.phase === "over";
  const words = timesUp ? ["Time used"] : headline || figure ? [headline, whatToWrite(state) ?? text] : [text];
  const [title, more = ""] = winners.length ? [describeWin(winners, nameOf)] : words.map(inNames);
  const onCard = headline === state.card?.word;
  const unnamed = seats.filter((seat) => !title.includes(nameOf(seat)));
  const who = unnamed.flatMap((seat) => [badge(seat), html("bdi", {}, nameOf(seat))]);
  // The device's screen has room only for the numbers of the seats in a quiz's queue.
  const queue = () => `Next: ${state.order.slice(1).map((seat) => nameOf(seat)).join(", ")}`;
  const verdict = lastVote({ state })?.verdict;
  setChildren(
    byId("move"),
    html("p", { id: "verdict" }, verdict ? named(verdict, nameOf) : ""),
    html("p", { id: "who" }, ...who),
    html("p", { id: "headline", class: title.length > 22 ? "long" : "" }, onCard ? "" : title),
    html("p", { id: "figure" }, inNames(figure ?? "")),
    html("p", { id: "text" }, isQuiz(state) ? more.replace(/^Next: [\d, ]+$/m, queue) : more),
    html("ul", { id: "hints" }, ...hints.map((pair) => hint(pair, inNames))),
  );
  document.body.classList.toggle("won", winners.length > 0);
}

function showCard({ card, blank }) {
  byId("card").hidden = !card;
  if (!card) return;
  const line = (text, n) =>
    html("li", { class: n + 1 === blank ? "now" : "" }, text.replace(/_+/, "____"));
  setChildren(
    byId("card"),
    html("h2", {}, card.kind),
    card.kind === "match" ? html("ol", {}, ...card.blanks.map(line)) : html("p", {}, card.word),
  );
}

/** Long names and cards get smaller type until they fit. */
function fitStage() {
  const stage = byId("stage");
  const move = byId("move");
  stage.style.overflowWrap = "normal"; // a word is broken only if the smallest type is too wide
  for (const fit of [1, 0.9, 0.8, 0.7, 0.6, 0.5]) {
    stage.style.setProperty("--fit", fit);
    const isLow = move.offsetHeight + byId("card").offsetHeight < 0.86 * stage.clientHeight;
    if (isLow && move.scrollWidth <= move.clientWidth) break;
  }
  stage.style.overflowWrap = "";
}

function notesOn(side, table) {
  const { state } = table;
  const vote = lastVote(table);
  const running = state.phase !== "over";
  const notes = [
    [state.winners, side.length > 1 ? "winners" : "winner", "spin"],
    [state.phase === "join" && [state.turn], "starts", "spin"],
    [[state.reader], "reading", "undo"],
    [state.objectors, "objects", "no"],
    [state.ready, "ready", "yes"],
    [state.group?.filter((member) => member !== state.reader), "matches", "yes"],
    [isQuiz(state) && state.order.slice(0, 1), "answers", "spin"],
    [isQuiz(state) && state.order.slice(1), "buzzed", "timer"],
    [isQuiz(state) && state.locked, "locked out", "no"],
    [isQuiz(state) && state.phase === "ready" && state.prompt.marked, "too early", "no"],
    [hasClocks(state) && running && state.passed, "passed", "undo"],
    [hasClocks(state) && state.flagged, "⚑ flag fell", "no"],
    [state.voted, "voted", "timer"],
    [vote?.yes, "✓ yes", "yes"],
    [vote?.no, "✕ no", "no"],
  ];
  const among = (seats) => seats && side.some((seat) => seats.includes(seat));
  const found = notes.filter(([seats]) => among(seats));
  // A mode that has none of those keys can still mark a seat.
  if (!found.length && state.phase !== "join" && among(state.prompt.marked)) {
    found.push([null, "✓", "timer"]);
  }
  if (hasClocks(state) && !running) {
    found.push([null, `longest ${stopwatch(state.longest[side[0]])}`, "undo"]);
  }
  return found.map(([, words, kind]) => html("span", { class: `chip ${kind}` }, words));
}

/** A seat's clock now: the one that runs has gone on since the device's report. */
function clockMs({ state, stateAtMs }, seat) {
  const runs = state.phase === "running" && seat === state.turn;
  const sinceMs = runs ? performance.now() - stateAtMs : 0;
  return state.clocks[seat] + (state.counts_up ? sinceMs : -sinceMs);
}

function countOf(side, table) {
  const { state } = table;
  if (state.phase === "join") return "";
  if (!hasClocks(state)) return counts(state) ? number(settled(state, side)) : "";
  if (state.phase === "over") return stopwatch(state.used[side[0]]);
  return reading(clockMs(table, side[0]), state.counts_up);
}

function lamp(colour, seat) {
  const label = { role: "img", "aria-label": `Seat ${seat} is lit` };
  return /^[0-9a-f]{6}$/.test(colour) ? [html("i", { class: "lamp", ...label, "--lit": `#${colour}` })] : [];
}

function showPlayers(table) {
  const { state, nameOf } = table;
  const row = (side) => {
    const [seat] = side;
    const empty = state.phase === "join" && !state.seats.includes(seat);
    const lit = state.winners?.length ? state.winners : state.prompt.acting;
    const look = empty ? "empty" : side.some((mate) => lit.includes(mate)) ? "acting" : "";
    const change = pending(state, side);
    const count = countOf(side, table);
    const overrun = hasClocks(state) && count.startsWith("−");
    return html(
      "li",
      { class: `seat${seat} ${look}`, "data-seat": seat },
      ...side.map(badge),
      html("bdi", { class: side.length > 1 ? "name team" : "name" }, side.map((mate) => nameOf(mate)).join(" & ")),
      ...notesOn(side, table),
      ...lamp(state.lights?.[seat], seat),
      html("span", { class: "pending" }, change ? signed(change) : ""),
      html("span", { class: overrun ? "count overrun" : "count" }, count),
    );
  };
  const rows = sides(state.seats?.length && state.phase !== "join" ? state : { seats: SEATS });
  byId("players").style.setProperty("--rows", rows.length);
  setChildren(byId("players"), ...rows.map(row));
}

function showQueue({ state, nameOf }) {
  const order = isQuiz(state) ? state.order : [];
  const place = (seat, n) => {
    const behindUs = state.gaps_us[n];
    const behind = html("span", { class: "gap" }, n || behindUs ? gap(behindUs) : "first");
    return html("li", {}, badge(seat), html("bdi", { class: "name" }, nameOf(seat)), behind);
  };
  byId("queue").hidden = !order.length;
  setChildren(byId("order"), ...order.map(place));
}

function showWheel({ spin, spinning, dice }) {
  const face = byId("face");
  const rolled = !spinning && Array.isArray(dice) ? dice : [];
  // One die with nothing added is its own total.
  const each = `${rolled}` === spin ? [] : rolled.map((die) => html("li", {}, `${die}`));
  const bonus = each.length && bonusOf(rolled, spin);
  if (bonus) each.push(html("li", { class: "bonus" }, signed(bonus)));
  byId("wheel").hidden = !spinning && !spin;
  setText(byId("wheel-title"), dice?.length ? "Dice" : "Wheel");
  setText(face, spinning ? "" : rolled.length ? number(spin) : (spin ?? ""));
  setChildren(byId("dice"), ...each);
  face.className = spinning ? "spinning" : "";
  face.style.setProperty("--letters", [...face.textContent].length || 1);
}

function showVote(table) {
  const { voted, objectors } = table.state;
  const vote = lastVote(table);
  const [title, figure] = objectors?.length
    ? ["Objections", `${objectors.length}`]
    : voted.length
      ? ["Voted", `${voted.length}`]
      : vote
        ? [VERDICTS[vote.result], totals(vote).join(" : ")]
        : ["", ""];
  byId("vote").hidden = !figure;
  setText(byId("vote-title"), title);
  setText(byId("tally"), figure);
}

function showSand(table) {
  const { state, stateAtMs } = table;
  // Sand that ran out on an earlier card is no longer news: the glass stands ready for the next.
  const timer = state.next_sand_ms ? { state: "idle", left_ms: state.next_sand_ms } : state.timer;
  const fullMs = state.next_sand_ms ?? state.timer_ms;
  const sinceMs = timer.state === "running" ? performance.now() - stateAtMs : 0;
  const leftMs = Math.max(0, timer.left_ms - sinceMs);
  const share = Math.min(1, leftMs / fullMs);
  // A bulb is near enough a cone, so sand's depth at the neck goes as the root of its amount.
  const above = 36 * Math.sqrt(share);
  const below = 44 - 26 * (1 - share) ** 1.2;
  const heap = 7 * Math.min(1, 4 * (1 - share));
  const d = `M-30 0v${-above}h60V0zM-30 50V${below + heap}L0 ${below - heap}L30 ${below + heap}V50z`;
  byId("grains").setAttribute("d", d);
  const look = timer.state;
  byId("sand").className = look;
  setText(byId("sand-title"), { paused: "Paused", done: "Time is up" }[look] ?? "Sand");
  setText(byId("left"), clock(leftMs));
  // In a quiz and in remote, TIMER does not turn the glass.
  byId("sand").hidden = (isQuiz(state) || state.mode === "remote") && look === "idle";
  if (hasClocks(state)) showClock(table);
}

/** The glass stands for the clock of whoever has the turn. */
function showClock(table) {
  const { phase, turn, counts_up: countsUp } = table.state;
  byId("sand").hidden = phase === "join" || phase === "over";
  if (byId("sand").hidden) return;
  const ms = clockMs(table, turn);
  const look = !countsUp && ms <= 0 ? "done" : phase;
  const title = countsUp ? "Time used" : look === "done" ? "Time is up" : "Time left";
  byId("sand").className = countsUp ? `${look} no-glass` : look;
  setText(byId("sand-title"), phase === "paused" ? "Paused" : title);
  setText(byId("left"), reading(ms, countsUp));
}

/** What moves between the device's reports. */
export function showTime(table) {
  showSand(table);
  if (hasClocks(table.state)) showPlayers(inGame(table));
}

function describeGoal(state) {
  if (!state.phase || state.phase === "join") return "";
  if (!state.target && state.hands) return `Tiles in hand. Pile: ${state.pile}`;
  const parts = [
    isQuiz(state) && state.phase !== "over" && `Question ${state.question}`,
    state.target && `Playing to ${state.target}`,
    state.low_wins === true && "Lowest wins",
  ];
  return parts.filter(Boolean).join(" · ");
}

export function showBoard(whole) {
  const table = inGame(whole);
  const { state, modes } = table;
  setText(byId("title"), modes.find(({ name }) => name === state.mode)?.title ?? state.mode);
  setText(byId("goal"), describeGoal(state));
  showMove(table);
  showCard(state);
  showPlayers(table);
  showQueue(table);
  showWheel(state);
  showVote(table);
  showSand(table);
  fitStage();
}
