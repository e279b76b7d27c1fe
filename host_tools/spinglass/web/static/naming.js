// The Players dialog. It sends only the names typed here, so that other pages' changes stand.

import { badge } from "./board.js";
import { html, setText } from "./dom.js";
import { SEATS, seatName } from "./words.js";

export function naming(dialog, table) {
  const inputs = () => dialog.findAll(".seats input");
  // An input's default value is the saved name that it was last given.
  const typed = () => inputs().filter((input) => input.value !== input.defaultValue);

  const fields = dialog.onSubmit(async () => {
    const names = Object.fromEntries(typed().map(({ name, value }) => [name, value]));
    const { seat } = await dialog.submit({ do: "names", names, this_game: fields.this_game.checked });
    const namesake = seat && inputs()[seat - 1];
    if (!namesake) return;
    namesake.setAttribute("aria-invalid", true);
    namesake.focus();
  });
  dialog.element.addEventListener("input", ({ target }) => target.removeAttribute("aria-invalid"));
  dialog.unsaved = async () => typed().length && "The names that you typed are not saved yet.";

  fields.this_game.addEventListener("change", update);

  function update() {
    const playedAs = table.state.played_as;
    dialog.find(".kept").hidden = !playedAs;
    if (!playedAs) fields.this_game.checked = false;
    const mending = fields.this_game.checked;
    for (const input of inputs()) {
      const played = mending ? playedAs[input.name] : undefined;
      const name = played === input.placeholder ? "" : (played ?? table.names[input.name] ?? "");
      const isLeftAlone = input.value === input.defaultValue || input.value === name;
      const text = isLeftAlone ? name : input.value;
      input.defaultValue = name;
      if (input.value !== text) input.value = text;
    }
    for (const help of dialog.findAll(".kept .help")) help.hidden = help.matches(".mending") !== mending;
    if (playedAs) setText(dialog.find(".kept bdi"), Object.values(playedAs).join(", "));
  }

  function fill() {
    const field = (seat) => {
      const label = { placeholder: seatName(seat), "aria-label": `Name at seat ${seat}` };
      return html("label", {}, badge(seat), html("input", { name: seat, ...label }));
    };
    dialog.find(".seats").replaceChildren(...SEATS.map(field));
    fields.this_game.checked = false;
    update();
    inputs()[0].focus();
  }

  return { fill, update };
}
