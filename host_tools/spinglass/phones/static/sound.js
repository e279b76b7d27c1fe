// A simulated device has no buzzer but the pages. A browser plays nothing until it has been asked.

import { Buzzer } from "./buzzer.js";
import { html } from "./dom.js";

export function soundSwitch() {
  const buzzer = Object.assign(new Buzzer(), { muted: true });
  const button = html("button", { class: "pill", id: "sound" }, "Turn sound on");
  button.addEventListener("click", () => {
    buzzer.wake();
    buzzer.silence();
    buzzer.muted = !buzzer.muted;
    button.textContent = buzzer.muted ? "Turn sound on" : "Turn sound off";
    button.classList.toggle("on", !buzzer.muted);
  });
  // A phone suspends sound when it locks, and a touch may resume it.
  addEventListener("pointerup", () => buzzer.muted || buzzer.wake());
  return { button, play: (tones) => buzzer.play(tones), silence: () => buzzer.silence() };
}
