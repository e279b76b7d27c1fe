// What a phone seldom needs: undo, finishing, starting a game, sound and leaving.

import { byId, html, setChildren, setText } from "./dom.js";
import { vibrate } from "./seat-buttons.js";
import { soundSwitch } from "./sound.js";

const READING_MS = 500; // a tap sooner than this was aimed at what the proposal has covered

export function setUpMore(table, send) {
  const dialog = byId("more");
  const sound = soundSwitch();
  const holds = html("span", { id: "rare-holds" });
  let shown = { number: null, atMs: 0 };

  const onClick = (id, act) => byId(id).addEventListener("click", act);
  function closeAndSend(message) {
    dialog.close();
    send(message);
  }
  const answer = (word) => () => performance.now() - shown.atMs > READING_MS && send({ do: word, number: shown.number });

  byId("deeds").append(holds);
  byId("own").prepend(sound.button);
  onClick("open-more", () => dialog.showModal());
  onClick("choose-game", () => dialog.showModal());
  onClick("undo", () => closeAndSend({ do: "undo" }));
  onClick("finish", () => closeAndSend({ do: "finish" }));
  onClick("agree", answer("agree"));
  onClick("decline", answer("decline"));
  onClick("leave-game", () => {
    if (confirm("Leave the game? The others play on without you.")) closeAndSend({ do: "leave_game" });
  });
  onClick("leave", () => {
    if (confirm(`Leave seat ${table.seat}? Another phone can then take it.`)) closeAndSend({ do: "leave" });
  });
  onClick("more", ({ target: { dataset } }) => {
    if (dataset.mode) closeAndSend({ do: "start", mode: dataset.mode });
    if (dataset.hold) closeAndSend({ do: "hold", button: dataset.hold });
  });

  function showProposal({ proposal, seat, nameOf }) {
    byId("proposal").hidden = !proposal;
    if (!proposal) return void (shown = { number: null, atMs: 0 });
    const isOwn = proposal.seat === seat;
    if (proposal.number !== shown.number) {
      shown = { number: proposal.number, atMs: performance.now() };
      dialog.close();
      vibrate(80);
    }
    const words = isOwn ? `You ask to ${proposal.words}. Another phone must agree.` : `${nameOf(proposal.seat)} asks to ${proposal.words}.`;
    setText(byId("proposed"), words);
    setText(byId("decline"), isOwn ? "Never mind" : "Decline");
    byId("agree").hidden = isOwn;
  }

  function show() {
    const { state, modes, offer } = table;
    const isGame = "game_id" in state;
    const underWay = isGame && !["join", "over"].includes(state.phase);
    const pill = (words, attributes) => html("button", { class: "pill", ...attributes }, words);
    const games = modes.filter(({ name }) => name !== "remote");
    setChildren(byId("games"), ...games.map(({ name, title }) => pill(title, { "data-mode": name })));
    setChildren(holds, ...Object.entries(offer.rare_holds).map(([button, words]) => pill(words, { "data-hold": button })));
    byId("undo").hidden = !isGame;
    byId("finish").hidden = !underWay || !modes.find(({ name }) => name === state.mode)?.can_finish;
    byId("leave-game").hidden = !underWay || !state.seats.includes(table.seat);
    byId("choose-game").hidden = state.mode !== "free" && state.phase !== "over";
    sound.button.hidden = !table.has_sound;
    showProposal(table);
  }

  return { show, sound };
}
