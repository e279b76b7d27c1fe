// The Settings dialog. The device lists its settings, says what each takes, and checks each change.

import { option } from "./dialog.js";
import { html } from "./dom.js";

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
const WORDS_FOR_VALUES = {
  "vote.reveal": { who: "Who voted how", count: "Only the totals" },
  cards: { box: "Printed cards" },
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

function fieldsFor({ values, allowed, decks, words }, labelled) {
  const field = (key) => {
    const listed = /^one of (.+)/.exec(allowed[key])?.[1].split(", ");
    const choices = key === "cards" ? ["box", ...decks] : listed;
    const inWords = new Map(Object.entries({ ...words[key], ...WORDS_FOR_VALUES[key] }));
    const inputmode = typeof values[key] === "number" ? "numeric" : "text";
    const input = choices
      ? html("select", { name: key }, ...choices.map((choice) => option(choice, inWords.get(choice) ?? choice)))
      : html("input", { name: key, inputmode });
    const help = html("small", {}, choices ? "" : allowed[key]);
    return html("label", { class: "field" }, html("span", {}, labelled.get(key)?.[1] ?? key), input, help);
  };
  const first = [...labelled.keys()].filter((key) => key in values);
  const titleOf = (key) => labelled.get(key)[0];
  const groups = [...new Set(first.map(titleOf))].map((title) => {
    const fields = first.filter((key) => titleOf(key) === title).map(field);
    return html("fieldset", {}, html("legend", {}, title || "The table"), ...fields);
  });
  const others = Object.keys(values).filter((key) => !first.includes(key));
  const more = html("div", { class: "rows" }, ...others.sort().map(field));
  return [...groups, html("details", {}, html("summary", {}, "Parts and wiring"), more)];
}

export function settings(dialog, table, ask) {
  const saves = new Map(); // by input: the text last sent, and a promise of its refusal
  let allowed;
  let savesMade = 0;
  let changesSeen;

  const inputs = () => dialog.findAll(".field [name]");
  const isChanged = (input) => input.value !== input.dataset.saved;
  const titleOf = ({ name }) => (labels(table).get(name) ?? [name]).filter(Boolean).join(", ");

  function show(input, value) {
    if (input.value !== `${value}`) input.value = value;
    input.dataset.saved = input.value;
    input.removeAttribute("aria-invalid");
  }

  async function send(input) {
    const text = input.value;
    savesMade++;
    const answer = await dialog.ask({ do: "set", key: input.name, value: text });
    if (answer.refusal) {
      const why = answer.bad_value ? `It takes ${allowed[input.name]}.` : answer.refusal;
      const refusal = `${titleOf(input)}: not saved. ${why}`;
      if (!answer.bad_value) saves.delete(input); // so that Close tries again
      input.setAttribute("aria-invalid", true);
      dialog.say(refusal, "warning");
      return refusal;
    }
    saves.delete(input);
    if (input.value === text) show(input, answer.result);
    else input.dataset.saved = answer.result;
    dialog.say(`Saved. ${titleOf(input)}: ${input.selectedOptions?.[0]?.text ?? answer.result}`);
    return null;
  }

  function save(input) {
    if (saves.get(input)?.text !== input.value) saves.set(input, { text: input.value, refusal: send(input) });
    return saves.get(input).refusal;
  }

  dialog.element.addEventListener("change", ({ target }) => save(target));

  // Escape leaves a field without a `change`, so what was typed there is sent now.
  dialog.unsaved = async () => {
    const changed = inputs().filter(isChanged);
    const refusals = await Promise.all(changed.map(save));
    const refused = changed[refusals.findIndex(Boolean)];
    if (refused?.closest("details")) refused.closest("details").open = true;
    refused?.focus();
    return refusals.find(Boolean);
  };

  async function fill() {
    changesSeen = table.settingsChanges;
    saves.clear();
    dialog.find(".rows").replaceChildren();
    const { result } = await dialog.ask({ do: "settings" });
    if (!result) return;
    allowed = result.allowed;
    dialog.find(".rows").replaceChildren(...fieldsFor(result, labels(table)));
    for (const input of inputs()) show(input, result.values[input.name]);
  }

  /** Takes in what the menu or another page has changed, except where someone is typing. */
  async function update() {
    if (changesSeen === table.settingsChanges) return;
    changesSeen = table.settingsChanges;
    const before = savesMade;
    const { result } = await ask({ do: "values" });
    if (!result || before !== savesMade) return;
    for (const input of inputs()) {
      if (!isChanged(input) && input.name in result) show(input, result[input.name]);
    }
  }

  return { fill, update };
}
