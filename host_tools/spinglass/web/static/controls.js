// The scoreboard's dialogs. They only ask: the device, or the host, accepts or refuses.

import { badge } from "./board.js";
import { byId, html, setChildren, setText } from "./dom.js";
import { counts } from "./sides.js";
import { number, SEATS, seatName } from "./words.js";

// The device's own settings that players change. Each mode has the words for its own.
const FOR_PLAYERS = {
  "timer.seconds": "Sand, in seconds",
  "timer.warning": "Warning before the buzzer",
  "timer.ticks": "Ticks before the buzzer",
  "spinner.faces": "Wheel or dice",
  "spinner.repeat": "Faces may repeat",
  "table.seats": "Who is here",
  "table.teams": "Teams",
  "vote.seconds": "A vote, in seconds",
  "vote.reveal": "A vote shows",
  "screen.follow": "The screen faces the player",
  volume: "Volume",
  brightness: "Brightness",
  "idle.minutes": "Minutes before it rests",
};

/** Each setting's group and words. Modes' words are short, and mean little without the title. */
function labels({ modes }) {
  const found = new Map(Object.entries(FOR_PLAYERS).map(([key, words]) => [key, ["", words]]));
  for (const { title, questions } of modes) {
    for (const [key, words] of Object.entries(questions)) {
      if (!found.has(key)) found.set(key, [title, words]);
    }
  }
  return found;
}

const underWay = ({ phase }) => ![undefined, "join", "over"].includes(phase);
const option = (value, words) => html("option", { value }, words);
const openDialog = () => document.querySelector("dialog[open]");

function say(sentence, kind = "") {
  const status = openDialog()?.querySelector(".status");
  if (!status) return;
  status.className = `status ${kind}`;
  status.textContent = sentence;
}

function onSubmit(dialog, act) {
  const form = dialog.querySelector("form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  return form.elements;
}

function newGame(dialog, table, send) {
  const ticked = () => [...dialog.querySelectorAll("input:checked")].map((box) => +box.value);
  const fields = onSubmit(dialog, () => {
    const starter = +fields.starter.value;
    const seats = ticked().sort((one, other) => (other === starter) - (one === starter));
    const asked = [...dialog.querySelectorAll(".setup select")];
    const settings = Object.fromEntries(asked.map(({ name, value }) => [name, value]));
    const mode = fields.mode.value;
    send({ do: "new", mode, seats: fields.table.disabled ? [] : seats, settings });
  });
  // Start waits for the answer, so that no game begins without its set-up having been shown.
  function askForSetUp() {
    dialog.querySelector(".setup").replaceChildren();
    dialog.querySelector(".main").disabled = true;
    send({ do: "setup", mode: fields.mode.value });
  }
  fields.mode.addEventListener("change", askForSetUp);
  function changed() {
    const chosen = +fields.starter.value;
    fields.table.disabled = !table.modes.find(({ name }) => name === fields.mode.value)?.max_players;
    fields.starter.replaceChildren(...ticked().map((seat) => option(seat, table.nameOf(seat))));
    if (ticked().includes(chosen)) fields.starter.value = chosen;
  }
  dialog.addEventListener("change", changed);
  return () => {
    const { mode, phase, seats } = table.state;
    fields.mode.replaceChildren(...table.modes.map(({ name, title }) => option(name, title)));
    if (phase) fields.mode.value = mode;
    const tick = (seat) => {
      const box = html("input", { type: "checkbox", value: seat });
      box.checked = seats ? seats.includes(seat) : seat in table.names;
      return html("label", {}, box, badge(seat), html("bdi", {}, table.nameOf(seat)));
    };
    dialog.querySelector(".seats").replaceChildren(...SEATS.map(tick));
    dialog.querySelector(".warning").hidden = !underWay(table.state);
    changed();
    askForSetUp();
  };
}

function showSetUp([mode, asked]) {
  const dialog = byId("new-game");
  // A second answer for the same game would wipe out what has been chosen since the first.
  const awaited = dialog.querySelector(".main").disabled;
  if (!awaited || mode !== dialog.querySelector("[name=mode]").value) return;
  const field = ({ key, question, value, offered }) => {
    const select = html("select", { name: key }, ...offered.map((pair) => option(...pair)));
    select.value = value;
    return html("label", { class: "field" }, question, select);
  };
  dialog.querySelector(".setup").replaceChildren(...asked.map(field));
  dialog.querySelector(".main").disabled = false;
}

function finishing(dialog, table, send) {
  onSubmit(dialog, () => send({ do: "finish" }));
  return () => {};
}

function naming(dialog, table, send) {
  onSubmit(dialog, () => {
    const typed = [...dialog.querySelectorAll("input")].map((input) => [input.name, input.value]);
    send({ do: "names", names: Object.fromEntries(typed) });
  });
  const field = (seat) => {
    const value = table.names[seat] ?? "";
    const label = { placeholder: seatName(seat), "aria-label": `Name at seat ${seat}` };
    return html("label", {}, badge(seat), html("input", { name: seat, value, ...label }));
  };
  return () => dialog.querySelector(".seats").replaceChildren(...SEATS.map(field));
}

function correcting(dialog, table, send) {
  dialog.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.delta) send({ do: "adjust", seat: +dataset.seat, delta: +dataset.delta });
  });
  const row = (seat) => {
    const step = (delta, words) => {
      const label = `${words} for ${table.nameOf(seat)}`;
      const attributes = { class: "pill", "data-seat": seat, "data-delta": delta };
      return html("button", { ...attributes, "aria-label": label }, words);
    };
    const count = html("output", { "data-count-of": seat });
    const name = html("bdi", {}, table.nameOf(seat));
    const steps = [step(-5, "−5"), step(-1, "−1"), count, step(1, "+1"), step(5, "+5")];
    return html("p", {}, badge(seat), name, ...steps);
  };
  return () => dialog.querySelector(".rows").replaceChildren(...table.state.seats.map(row));
}

function judging(dialog, table, send) {
  const fields = onSubmit(dialog, () => {
    send({ do: "judge", root: fields.root.value, answer: fields.answer.value });
  });
  const forget = () => dialog.querySelector("output").replaceChildren();
  dialog.addEventListener("input", forget);
  return () => {
    if (table.state.card?.kind === "scratch") fields.root.value = table.state.card.word;
    fields.answer.value = "";
    fields.answer.autofocus = Boolean(fields.root.value);
    forget();
  };
}

function settings(dialog, table, send) {
  dialog.addEventListener("change", ({ target }) => {
    send({ do: "set", key: target.name, value: target.value });
  });
  return () => send({ do: "settings" });
}

function showSetting(key, value) {
  byId("settings").querySelector(`[name="${CSS.escape(key)}"]`).value = value;
}

/** The device lists its settings, and says in words what each takes. */
function showSettings({ values, allowed, decks }, labelled) {
  const field = (key) => {
    const listed = /^one of (.+)/.exec(allowed[key])?.[1].split(", ");
    const choices = key === "cards" ? ["box", ...decks] : listed;
    const inputmode = typeof values[key] === "number" ? "numeric" : "text";
    const input = choices
      ? html("select", { name: key }, ...choices.map((choice) => option(choice, choice)))
      : html("input", { name: key, inputmode });
    const help = html("small", {}, choices ? "" : allowed[key]);
    const label = html("span", {}, labelled.get(key)?.[1] ?? key, help);
    return html("label", { class: "field" }, label, input);
  };
  const first = [...labelled.keys()].filter((key) => key in values);
  const titleOf = (key) => labelled.get(key)[0];
  const groups = [...new Set(first.map(titleOf))].map((title) => {
    const fields = first.filter((key) => titleOf(key) === title).map(field);
    return html("fieldset", {}, html("legend", {}, title || "The table"), ...fields);
  });
  const others = Object.keys(values).filter((key) => !first.includes(key));
  const more = html("div", { class: "rows" }, ...others.sort().map(field));
  const folded = html("details", {}, html("summary", {}, "Parts and wiring"), more);
  byId("settings").querySelector(".rows").replaceChildren(...groups, folded);
  Object.entries(values).forEach((setting) => showSetting(...setting));
}

function showAdvice({ verdict, reason }) {
  const kind = verdict === "plausible" ? "yes" : "no";
  const chip = html("b", { class: `chip ${kind}` }, verdict.replace("_", " "));
  setChildren(byId("judging").querySelector("output"), chip, " ", reason);
}

export function setUpControls(table, sendToServer) {
  function send(message) {
    say(sendToServer(message) ? "" : "Not sent: spinglass table is not running.", "warning");
  }

  function update() {
    const now = table.state.phase === "join" ? null : counts(table.state);
    document.querySelector("[data-opens=correcting]").disabled = !now;
    const mode = table.modes.find(({ name }) => name === table.state.mode);
    const canFinish = mode?.can_finish && underWay(table.state);
    document.querySelector("[data-opens=finishing]").hidden = !canFinish;
    for (const output of document.querySelectorAll("[data-count-of]")) {
      setText(output, number(now?.[output.dataset.countOf] ?? ""));
    }
  }

  const dialogs = { "new-game": newGame, finishing, naming, correcting, judging, settings };
  for (const [id, setUp] of Object.entries(dialogs)) {
    const dialog = byId(id);
    const close = html("button", { class: "pill" }, "Close");
    close.addEventListener("click", () => dialog.close());
    dialog.append(html("footer", {}, html("p", { class: "status", role: "status" }), close));
    const fill = setUp(dialog, table, send);
    document.querySelector(`[data-opens=${id}]`).addEventListener("click", () => {
      if (!table.state) return;
      dialog.querySelector(".status").replaceChildren();
      fill();
      update();
      dialog.showModal();
    });
  }

  const handlers = {
    settings: (reply) => showSettings(reply, labels(table)),
    setup: showSetUp,
    advice: showAdvice,
    saved([key, value]) {
      showSetting(key, value);
      const words = labels(table).get(key) ?? [key];
      say(`Saved. ${words.filter(Boolean).join(", ")}: ${value}`);
    },
    done(deeds) {
      if (deeds.some((deed) => ["new", "finish", "names"].includes(deed))) openDialog()?.close();
    },
    refusals: (sentences) => say(sentences.at(-1), "warning"),
  };
  return { update, handlers };
}
