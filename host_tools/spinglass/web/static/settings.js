// The Settings dialog. The device lists its settings, says what each takes, and checks each change.

import { option } from "./dialog.js";
import { html } from "./dom.js";

// The device's own settings that players change. The rest, if no mode has them, are for its parts.
const FOR_PLAYERS = `timer.seconds timer.warning timer.ticks spinner.faces spinner.repeat table.seats table.teams
  vote.seconds vote.reveal screen.follow volume brightness idle.minutes`.split(/\s+/);

/** Each setting's group. Modes' questions are short, and mean little without the title. */
function groupTitles({ modes }) {
  const found = new Map(FOR_PLAYERS.map((key) => [key, ""]));
  for (const { title, questions } of modes) {
    for (const key of Object.keys(questions)) if (!found.has(key)) found.set(key, title);
  }
  return found;
}

const waits = ({ applies }) => (applies === "now" ? "" : `from the ${applies}`);

function fieldsFor({ values, allowed, schema }, titles) {
  const field = (key) => {
    const { question, choices, labels } = schema[key];
    const inputmode = typeof values[key] === "number" ? "numeric" : "text";
    const input = choices
      ? html("select", { name: key }, ...choices.map((choice, at) => option(choice, labels[at])))
      : html("input", { name: key, inputmode });
    const help = html("small", {}, [!choices && allowed[key], waits(schema[key])].filter(Boolean).join("; "));
    return html("label", { class: "field" }, html("span", {}, titles.has(key) ? question : key), input, help);
  };
  const first = [...titles.keys()].filter((key) => key in values);
  const titleOf = (key) => titles.get(key);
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
  let allowed, schema;
  let savesMade = 0;
  let changesSeen;

  const inputs = () => dialog.findAll(".field [name]");
  const isChanged = (input) => input.value !== input.dataset.saved;
  const titleOf = ({ name }) => [groupTitles(table).get(name), schema[name].question].filter(Boolean).join(", ");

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
    const saved = [input.selectedOptions?.[0]?.text ?? `${answer.result}`, waits(schema[input.name])];
    dialog.say(`Saved. ${titleOf(input)}: ${saved.filter(Boolean).join(", ")}`);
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
    ({ allowed, schema } = result);
    dialog.find(".rows").replaceChildren(...fieldsFor(result, groupTitles(table)));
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
