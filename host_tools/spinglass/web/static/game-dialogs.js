// New game, Finish, Correct a score and Advice. Each follows the game while it is open.

import { badge, namesInGame } from "./board.js";
import { option, underWay } from "./dialog.js";
import { html, setChildren, setText } from "./dom.js";
import { counts } from "./sides.js";
import { number, SEATS, signed, withNames } from "./words.js";

// Firmware 1.0.0 has no ids for its games.
const whichGame = ({ mode, game_id: id }) => `${mode} ${id}`;

function refusalOfSeats({ title, min_players: fewest, max_players: most }, count) {
  if (!count || (count >= fewest && count <= most)) return null;
  return `${title} is for ${fewest}${most > fewest ? ` to ${most}` : ""} players, and you have ticked ${count}.`;
}

export function newGame(dialog, table) {
  const ticked = () => dialog.findAll("input:checked").map((box) => +box.value);
  const chosenMode = () => table.modes.find(({ name }) => name === fields.mode.value);
  const start = dialog.find(".main");
  let setUpsAsked = 0;

  const fields = dialog.onSubmit(() => {
    const starter = +fields.starter.value;
    const order = (one, other) => (other === starter) - (one === starter);
    const seats = fields.table.disabled ? [] : ticked().sort(order);
    const refusal = refusalOfSeats(chosenMode(), seats.length);
    if (refusal) return dialog.say(refusal, "warning");
    const settings = Object.fromEntries(dialog.findAll(".setup select").map(({ name, value }) => [name, value]));
    dialog.submit({ do: "new", mode: fields.mode.value, seats, settings });
  });

  function field({ key, question, value, offered }) {
    const select = html("select", { name: key }, ...offered.map((pair) => option(...pair)));
    select.value = value;
    return html("label", { class: "field" }, question, select);
  }

  // Start waits for the answer, so that no game begins without its set-up having been shown.
  async function showSetUp() {
    const asked = ++setUpsAsked;
    dialog.find(".setup").replaceChildren();
    start.disabled = true;
    const { result } = await dialog.ask({ do: "setup", mode: fields.mode.value });
    if (!result || asked !== setUpsAsked) return;
    dialog.find(".setup").replaceChildren(...result.map(field));
    start.disabled = false;
  }

  /** Keeps what is chosen, if that is still on offer. */
  function offer(select, pairs) {
    const chosen = select.value;
    setChildren(select, ...pairs.map((pair) => option(...pair)));
    select.selectedIndex = Math.max(0, pairs.findIndex(([value]) => `${value}` === chosen));
  }

  const offerModes = () => offer(fields.mode, table.modes.map(({ name, title }) => [name, title]));

  function update() {
    const chosen = fields.mode.value;
    offerModes();
    if (fields.mode.value !== chosen) showSetUp();
    fields.table.disabled = !chosenMode()?.max_players;
    offer(fields.starter, ticked().map((seat) => [seat, table.nameOf(seat)]));
    dialog.findAll(".seats bdi").forEach((name, n) => setText(name, table.nameOf(SEATS[n])));
    dialog.find("form .warning").hidden = !underWay(table.state);
  }

  function fill() {
    const { mode, phase, seats } = table.state;
    const tick = (seat) => {
      const box = html("input", { type: "checkbox", value: seat });
      box.checked = seats ? seats.includes(seat) : seat in table.names;
      return html("label", {}, box, badge(seat), html("bdi"));
    };
    dialog.find(".seats").replaceChildren(...SEATS.map(tick));
    offerModes();
    if (phase) fields.mode.value = mode;
    showSetUp();
  }

  fields.mode.addEventListener("change", showSetUp);
  dialog.element.addEventListener("change", update);
  return { fill, update };
}

export function finishing(dialog, table) {
  let game;
  dialog.onSubmit(() => dialog.submit({ do: "finish", game_id: table.state.game_id }));
  return {
    fill: () => (game = whichGame(table.state)),
    update() {
      if (game !== whichGame(table.state) || !underWay(table.state)) dialog.element.close();
    },
  };
}

export function correcting(dialog, table) {
  let game;

  dialog.element.addEventListener("click", async ({ target: { dataset } }) => {
    if (!dataset.delta) return;
    const [seat, delta, nameOf] = [+dataset.seat, +dataset.delta, namesInGame(table)];
    const { refusal } = await dialog.ask({ do: "adjust", game_id: table.state.game_id, seat, delta });
    const what = `${signed(delta)} for ${nameOf(seat)}`;
    if (refusal) dialog.say(`${what}: ${withNames(refusal, nameOf)}`, "warning");
    else dialog.say(`${what} is counted.`);
  });

  function row(seat, name) {
    const step = (delta) => {
      const label = `${signed(delta)} for ${name}`;
      const attributes = { class: "pill", "data-seat": seat, "data-delta": delta, "aria-label": label };
      return html("button", attributes, signed(delta));
    };
    const steps = html("span", { class: "steps" }, step(-5), step(-1), html("output"), step(1), step(5));
    return html("p", {}, html("span", { class: "player" }, badge(seat), html("bdi", {}, name)), steps);
  }

  let drawn; // the rows are made anew only for other players, so that a button keeps the focus
  function update() {
    const { state } = table;
    const now = underWay(state) && counts(state);
    const players = now ? state.seats.map((seat) => [seat, namesInGame(table)(seat)]) : [];
    if (drawn !== JSON.stringify(players)) {
      drawn = JSON.stringify(players);
      dialog.find(".rows").replaceChildren(...players.map((player) => row(...player)));
    }
    dialog.findAll("output").forEach((output, n) => setText(output, number(now[state.seats[n]] ?? "")));
    const idle = state.phase === "over" ? "The game is over. UNDO on the device reopens it." : "No game is keeping score.";
    setText(dialog.find(".help"), now ? "UNDO on the device takes a correction back." : idle);
    if (game !== whichGame(state)) dialog.say(now ? "Another game has begun. These are its scores." : "", "warning");
    game = whichGame(state);
  }

  return { fill: () => (game = whichGame(table.state)), update };
}

export function judging(dialog, table) {
  const advice = dialog.find("output");
  let dealt;
  const fields = dialog.onSubmit(async () => {
    const typed = () => [fields.root.value, fields.answer.value];
    const [root, answer] = typed();
    const { result } = await dialog.ask({ do: "judge", root, answer });
    if (!result || `${typed()}` !== `${[root, answer]}`) return;
    const kind = result.verdict === "plausible" ? "yes" : "no";
    const chip = html("b", { class: `chip ${kind}` }, result.verdict.replace("_", " "));
    setChildren(advice, chip, " ", result.reason);
  });
  dialog.element.addEventListener("input", () => advice.replaceChildren());

  function update() {
    const { card } = table.state;
    if (card?.kind !== "scratch" || card.word === dealt) return;
    fields.root.value = dealt = card.word;
    advice.replaceChildren();
  }

  function fill() {
    dealt = null;
    fields.answer.value = "";
    advice.replaceChildren();
    update();
    (fields.root.value ? fields.answer : fields.root).focus();
  }

  return { fill, update };
}
