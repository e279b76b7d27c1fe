// What the scoreboard's dialogs share: a status line, a Close button, and requests.

import { html, setText } from "./dom.js";

const SLOW_MS = 1500;
const SLOW = "No answer yet. There is no need to click again: this line will say what happened.";

export const option = (value, words) => html("option", { value }, words);
export const underWay = ({ phase }) => ![undefined, "join", "over"].includes(phase);

export class Dialog {
  /** Resolves to a sentence if closing would lose something. A second Close loses it. */
  unsaved = async () => null;
  #status = html("p", { class: "status", role: "status" });
  #close = html("button", { class: "pill" }, "Close");
  #isWarned = false;
  #unanswered = 0;
  #ask;
  #announce;

  /** `announce` gets what there is to say after the dialog has been closed. */
  constructor(element, ask, announce) {
    this.#announce = announce;
    this.element = element;
    this.#ask = ask;
    element.append(html("footer", {}, this.#status, this.#close));
    this.#close.addEventListener("click", () => this.#leave());
    element.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.#leave();
    });
    element.addEventListener("input", () => this.#warn(false));
  }

  find = (selector) => this.element.querySelector(selector);
  findAll = (selector) => [...this.element.querySelectorAll(selector)];

  open() {
    if (!this.#unanswered) this.say("");
    this.#warn(false);
    this.element.showModal();
  }

  say(sentence, kind = "") {
    this.#status.className = `status ${kind}`;
    setText(this.#status, sentence);
    if (!this.element.open && sentence && sentence !== SLOW) this.#announce(sentence);
  }

  /** Says so if the answer is slow to come, and shows a refusal. */
  async ask(request) {
    const slow = setTimeout(() => this.say(SLOW), SLOW_MS);
    if (!this.#unanswered++) this.say("");
    const answer = await this.#ask(request);
    this.#unanswered--;
    clearTimeout(slow);
    if (answer.refusal) this.say(answer.refusal, "warning");
    else if (this.#status.textContent === SLOW) this.say("");
    return answer;
  }

  /** As `ask`, and closes if all went well. */
  async submit(request) {
    const answer = await this.ask(request);
    if (!answer.refusal) this.element.close();
    return answer;
  }

  /** Returns the form's fields. */
  onSubmit(act) {
    this.find("form").addEventListener("submit", (event) => {
      event.preventDefault();
      act();
    });
    return this.find("form").elements;
  }

  #warn(isWarned) {
    this.#isWarned = isWarned;
    setText(this.#close, isWarned ? "Close anyway" : "Close");
  }

  async #leave() {
    if (!this.#isWarned) {
      this.#warn(true);
      const loss = await this.unsaved();
      if (loss) return this.say(loss, "warning");
    }
    this.element.close();
  }
}
