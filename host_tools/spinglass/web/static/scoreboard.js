import { showBoard, showTime } from "./board.js";
import { setUpControls } from "./controls.js";
import { byId, setText } from "./dom.js";
import { connect } from "./link.js";
import { showRace } from "./race.js";
import { describeEvent, seatName } from "./words.js";

const NEWS_MS = 4000;
const VOTE_MS = 8000;
const OFFLINE = "The scoreboard is not running. This page reconnects when spinglass table is back.";

// All that the page knows. The server replaces each part whole.
const table = {
  state: null,
  stateAtMs: 0,
  modes: [],
  names: {},
  race: {},
  lastVote: null, // a game's state does not keep its closed votes
  nameOf: (seat) => table.names[seat] ?? seatName(seat),
};
const trouble = { offline: null, unplugged: null, unrecorded: null };
let newsTimer;
let voteTimer;

function draw() {
  if (!table.state) return;
  showBoard(table);
  showRace(byId("race"), table);
  controls.update();
  if (table.phones) import("./phones-tv.js").then(({ showPhones }) => showPhones(table, send));
}

function setTrouble(kind, sentence) {
  trouble[kind] = sentence;
  setText(byId("trouble"), Object.values(trouble).find(Boolean) ?? "");
  document.body.classList.toggle("offline", Boolean(trouble.offline || trouble.unplugged));
}

function hear(event) {
  if (event.event === "vote") {
    table.lastVote = event;
    clearTimeout(voteTimer);
    voteTimer = setTimeout(keep("lastVote"), VOTE_MS, null);
  }
  const isNews = ["vote", "scratched", "notice"].includes(event.event) || event.state === "done";
  const sentence = isNews && describeEvent(event, table.nameOf);
  if (!sentence) return;
  byId("news").className = event.event;
  byId("news").textContent = sentence;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => byId("news").replaceChildren(), NEWS_MS);
}

const keep = (key) => (value) => {
  table[key] = value;
  draw();
};

const controls = setUpControls(table, (message) => send(message));
const send = connect({
  connected(connected) {
    setTrouble("offline", connected ? null : OFFLINE);
    if (connected) send({ do: "refresh" });
  },
  unplugged: (why) => setTrouble("unplugged", why && `Waiting for the device. ${why}`),
  unrecorded: (why) => setTrouble("unrecorded", why && `Games are not being recorded. ${why}`),
  modes: keep("modes"),
  names: keep("names"),
  race: keep("race"),
  phones: keep("phones"),
  extension: keep("extension"),
  tv_view: keep("tv_view"),
  dismissed: (why) => setTrouble("offline", why),
  events: (events) => events.forEach(hear),
  state(state) {
    const game = (of) => `${of?.mode} ${of?.seats} ${of?.game_id}`;
    if (game(state) !== game(table.state)) table.lastVote = null;
    table.stateAtMs = performance.now();
    keep("state")(state);
  },
  ...controls.handlers,
});

// The device reports the time left once a second; in between, the page lets it run.
setInterval(() => {
  if (table.state && !document.body.classList.contains("offline")) showTime(table);
}, 100);
addEventListener("resize", draw);
