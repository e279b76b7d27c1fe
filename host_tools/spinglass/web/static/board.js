// Draws the device's state. It decides nothing: who acts, who won and what to press all come
// from the device.

import { byId, html, setChildren, setText } from "./dom.js";
import { clock, describeWin, fill, SEATS, VERDICTS } from "./words.js";

export const badge = (seat) => html("b", { class: `badge seat${seat}` }, `${seat}`);
export const counts = (state) => state.scores ?? state.hands;
const lastVote = ({ state, lastVote }) => (state.voted.length ? null : (state.tally ?? lastVote));

function hint([button, does], named) {
  const kinds = button.toLowerCase().match(/spin|timer|undo|yes|no/g);
  const kind = kinds?.length === 1 ? kinds[0] : "";
  return html("li", {}, html("b", { class: `chip ${kind}` }, named(button)), " ", named(does));
}

function showMove({ state, nameOf }) {
  const { headline, figure, text, hints, acting } = state.prompt;
  const templates = new Map(Object.entries(state.prompt.templates ?? {}));
  const named = (words) => (templates.has(words) ? fill(templates.get(words), nameOf) : words);
  const winners = state.winners ?? [];
  const seats = winners.length ? winners : acting.length === 1 ? acting : [];
  const title = winners.length ? describeWin(winners, nameOf) : named(headline);
  const onCard = headline === state.card?.word;
  const unnamed = seats.filter((seat) => !title.includes(nameOf(seat)));
  const who = unnamed.flatMap((seat) => [badge(seat), html("bdi", {}, nameOf(seat))]);
  setChildren(
    byId("move"),
    html("p", { id: "who" }, ...who),
    html("p", { id: "headline", class: title.length > 22 ? "long" : "" }, onCard ? "" : title),
    html("p", { id: "figure" }, named(figure ?? "")),
    html("p", { id: "text" }, winners.length ? "" : named(text)),
    html("ul", { id: "hints" }, ...hints.map((pair) => hint(pair, named))),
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
  for (const fit of [1, 0.9, 0.8, 0.7, 0.6, 0.5]) {
    stage.style.setProperty("--fit", fit);
    if (byId("move").offsetHeight + byId("card").offsetHeight < 0.86 * stage.clientHeight) return;
  }
}

function notesOn(seat, table) {
  const { state } = table;
  const vote = lastVote(table);
  const notes = [
    [state.winners, "winner", "spin"],
    [state.phase === "join" && [state.turn], "starts", "spin"],
    [[state.reader], "reading", "undo"],
    [state.objectors, "objects", "no"],
    [state.ready, "ready", "yes"],
    [state.group?.filter((member) => member !== state.reader), "matches", "yes"],
    [state.voted, "voted", "timer"],
    [vote?.yes, "✓ yes", "yes"],
    [vote?.no, "✕ no", "no"],
  ];
  const found = notes.filter(([seats]) => seats && seats.includes(seat));
  // A mode that has none of those keys can still mark a seat.
  if (!found.length && state.phase !== "join" && state.prompt.marked.includes(seat)) {
    found.push([null, "✓", "timer"]);
  }
  return found.map(([, words, kind]) => html("span", { class: `chip ${kind}` }, words));
}

function showPlayers(table) {
  const { state, nameOf } = table;
  const playing = counts(state) && state.phase !== "join";
  const row = (seat) => {
    const empty = state.phase === "join" && !state.seats.includes(seat);
    const lit = (state.winners?.length ? state.winners : state.prompt.acting).includes(seat);
    const pending = state.card_points?.[seat];
    return html(
      "li",
      { class: `seat${seat} ${empty ? "empty" : lit ? "acting" : ""}`, "data-seat": seat },
      badge(seat),
      html("bdi", { class: "name" }, nameOf(seat)),
      ...notesOn(seat, table),
      html("span", { class: "pending" }, pending ? `+${pending}` : ""),
      html("span", { class: "count" }, playing ? `${counts(state)[seat]}` : ""),
    );
  };
  const seats = state.seats?.length && state.phase !== "join" ? state.seats : SEATS;
  byId("players").style.setProperty("--rows", seats.length);
  setChildren(byId("players"), ...seats.map(row));
}

function showWheel({ spin, spinning }) {
  const face = byId("face");
  byId("wheel").hidden = !spinning && !spin;
  setText(face, spinning ? "" : (spin ?? ""));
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
        ? [VERDICTS[vote.result], `${vote.yes.length} : ${vote.no.length}`]
        : ["", ""];
  byId("vote").hidden = !figure;
  setText(byId("vote-title"), title);
  setText(byId("tally"), figure);
}

export function showSand({ state, stateAtMs }) {
  const { timer, timer_ms: fullMs } = state;
  const sinceMs = timer.state === "running" ? performance.now() - stateAtMs : 0;
  const leftMs = Math.max(0, timer.left_ms - sinceMs);
  const share = Math.min(1, leftMs / fullMs);
  // A bulb is near enough a cone, so sand's depth at the neck goes as the root of its amount.
  const above = 36 * Math.sqrt(share);
  const below = 44 - 26 * (1 - share) ** 1.2;
  const heap = 7 * Math.min(1, 4 * (1 - share));
  const d = `M-30 0v${-above}h60V0zM-30 50V${below + heap}L0 ${below - heap}L30 ${below + heap}V50z`;
  byId("grains").setAttribute("d", d);
  // Sand that ran out on an earlier card is no longer news.
  const stale = timer.state === "done" && state.sand_in_use === false;
  const look = stale ? "idle" : timer.state;
  byId("sand").className = look;
  setText(byId("sand-title"), { paused: "Paused", done: "Time is up" }[look] ?? "Sand");
  setText(byId("left"), clock(leftMs));
}

export function showBoard(table) {
  const { state, modes } = table;
  const playing = state.phase && state.phase !== "join";
  const goal = state.target ? `Playing to ${state.target}` : `Tiles in hand. Pile: ${state.pile}`;
  setText(byId("title"), modes.find(({ name }) => name === state.mode)?.title ?? state.mode);
  setText(byId("goal"), playing && (state.target || state.hands) ? goal : "");
  showMove(table);
  showCard(state);
  showPlayers(table);
  showWheel(state);
  showVote(table);
  showSand(table);
  fitStage();
}
