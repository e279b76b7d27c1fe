// A phone's first page: a name, and a free seat.

import { badge } from "./board.js";
import { byId, html, setChildren, setText } from "./dom.js";
import { keepTyped } from "./typed.js";
import { SEATS } from "./words.js";

export function setUpJoining(table, send) {
  const field = byId("name");
  let wanted;

  function sit(seat, moved = false) {
    wanted = seat;
    refuse("");
    byId("moved").hidden = true;
    // A seat that the host has named can be taken as it is.
    send({ do: "sit", seat, name: field.value.trim() || (table.names[seat] ?? ""), moved });
  }

  function refuse(sentence) {
    setText(byId("refused"), sentence);
    if (sentence) byId("refused").scrollIntoView({ block: "center" });
  }

  const places = SEATS.map((seat) => {
    const place = html("button", { type: "button", "data-seat": seat });
    place.addEventListener("click", () => sit(seat));
    return place;
  });
  byId("places").append(...places);
  keepTyped(field);
  byId("moved").addEventListener("click", () => sit(wanted, true));
  byId("joining").addEventListener("submit", (event) => {
    event.preventDefault();
    field.blur(); // which puts the keyboard away, and uncovers the seats
  });

  return {
    refuse,
    offerMove(from) {
      setText(byId("moved"), `That is me: move from seat ${from} to ${wanted}`);
      byId("moved").hidden = false;
    },
    show() {
      byId("reclaim").hidden = !table.taken.length;
      for (const [n, seat] of SEATS.entries()) {
        const taken = table.taken.includes(seat);
        places[n].disabled = taken;
        const words = [html("bdi", {}, table.nameOf(seat)), html("small", {}, taken ? "taken" : "free")];
        setChildren(places[n], badge(seat), html("span", {}, ...words));
      }
    },
  };
}
