// A seat's buttons. The server says which it has just now.

import { byId, html, setText } from "./dom.js";
import { keepTyped } from "./typed.js";

const BUTTONS = ["yes", "no", "spin", "timer"];
const CLICK_FOLLOWS_MS = 700;
const FLASH_MS = 120;

/** An iPhone cannot, and other phones may only once the page has been touched. */
export const vibrate = (ms) => navigator.userActivation?.hasBeenActive && navigator.vibrate?.(ms);

/** As a real button does, it counts on the way down. A keyboard sends only the click. */
function onPress(button, act) {
  let touchedAtMs = -Infinity;
  function press() {
    act();
    vibrate(15);
    button.classList.add("down");
    setTimeout(() => button.classList.remove("down"), FLASH_MS);
  }
  button.addEventListener("pointerdown", (event) => {
    touchedAtMs = performance.now();
    if (event.button === 0) press();
  });
  button.addEventListener("pointerup", () => (touchedAtMs = performance.now()));
  button.addEventListener("click", (event) => {
    if (event.detail === 0 && performance.now() - touchedAtMs > CLICK_FOLLOWS_MS) press();
  });
}

export function setUpButtons(send) {
  const holds = BUTTONS.map((button) => {
    onPress(byId(button), () => send({ do: "press", button }));
    const hold = html("button", { class: "pill", id: `hold-${button}`, hidden: "" });
    hold.addEventListener("click", () => send({ do: "hold", button }));
    return hold;
  });
  byId("holds").append(...holds);
  byId("dock").addEventListener("contextmenu", (event) => event.preventDefault());
  const setPoints = keepTyped(byId("points"));
  let lastTyped = "";
  byId("adding").addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = byId("points").value;
    // Emptied at once, so that a double tap adds it once.
    if (!typed || !send({ do: event.submitter?.value ?? "add", typed })) return;
    lastTyped = typed;
    setPoints("");
  });

  function added() {
    lastTyped = "";
    if (!byId("points").value) byId("points").blur(); // the keyboard covers the scores
  }

  function giveBackTyped() {
    setPoints(byId("points").value || lastTyped);
    lastTyped = "";
  }

  function show(offer) {
    for (const [n, button] of BUTTONS.entries()) {
      byId(button).hidden = !offer.presses.includes(button);
      holds[n].hidden = !(button in offer.holds);
      setText(holds[n], offer.holds[button] ?? "");
    }
    byId("holds").hidden = holds.every(({ hidden }) => hidden);
    byId("dock").hidden = byId("holds").hidden && !offer.presses.length;
    byId("adding").hidden = !offer.number;
  }

  return { show, added, giveBackTyped };
}
