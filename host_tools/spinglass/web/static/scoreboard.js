import { namesInGame, showBoard, showTime } from "./board.js";
import { setUpControls } from "./controls.js";
import { byId, setText } from "./dom.js";
import { ignoreStrayTaps } from "./double-taps.js";
import { connect } from "./link.js";
import { showRace } from "./race.js";
import { setUpRequests } from "./requests.js";
import { describeEvent, seatName } from "./words.js";

const NEWS_MS = 4000;
const OFFLINE = "The scoreboard is not running. This page reconnects when spinglass table is back.";

// All that the page knows. The server replaces each part whole.
const table = {
  state: null,
  stateAtMs: 0,
  modes: [],
  names: {},
  race: {},
  settingsChanges: 0,
  nameOf: (seat) => table.names[seat] ?? seatName(seat),
};
const trouble = { offline: null, unplugged: null, unsaved: null, unnamed: null };
let newsTimer;

function draw() {
  if (!table.state) return;
  showBoard(table);
  showRace(byId("race"), { ...table, nameOf: namesInGame(table) });
  updateControls();
  fitNews();
  if (table.phones) import("./phones-tv.js").then(({ showPhones }) => showPhones(table, send));
}

function setTrouble(kind, sentence) {
  trouble[kind] = sentence;
  setText(byId("trouble"), Object.values(trouble).find(Boolean) ?? "");
  document.body.classList.toggle("offline", Boolean(trouble.offline || trouble.unplugged));
  draw(); // the sentence takes its room from the board
}

/** The banner may cover the header, and nothing below it. */
function fitNews() {
  const news = byId("news");
  const roomPx = document.querySelector("main").offsetTop - news.offsetTop;
  news.style.maxHeight = "";
  for (const fit of [1, 0.85, 0.7, 0.6, 0.5]) {
    news.style.setProperty("--fit", fit);
    if (news.offsetHeight < roomPx) break;
  }
  news.style.maxHeight = `${roomPx - 2}px`;
}

function hear(event) {
  const isNews = ["vote", "scratched", "notice"].includes(event.event) || event.state === "done";
  const sentence = isNews && describeEvent(event, namesInGame(table));
  if (sentence) announce(sentence, event.event);
}

function announce(sentence, kind = "notice") {
  byId("news").className = kind;
  byId("news").textContent = sentence;
  fitNews();
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => byId("news").replaceChildren(), NEWS_MS);
}

const keep = (key) => (value) => {
  table[key] = value;
  draw();
};

const requests = setUpRequests((message) => send(message));
const updateControls = setUpControls(table, requests.ask, announce);
const send = connect({
  connected(connected) {
    setTrouble("offline", connected ? null : OFFLINE);
    if (connected) send({ do: "refresh" });
    else requests.cutOff();
    table.sound?.silence();
  },
  unplugged: (why) => setTrouble("unplugged", why && `Waiting for the device. ${why}`),
  unsaved: (why) => setTrouble("unsaved", why),
  unnamed: (why) => setTrouble("unnamed", why),
  modes: keep("modes"),
  names: keep("names"),
  race: keep("race"),
  phones: keep("phones"),
  extension: keep("extension"),
  tv_view: keep("tv_view"),
  tones: (tones) => table.sound?.play(tones),
  dismissed: (why) => setTrouble("offline", why),
  events: (events) => events.forEach(hear),
  state(state) {
    table.stateAtMs = performance.now();
    keep("state")(state);
  },
  settings_changed: () => keep("settingsChanges")(table.settingsChanges + 1),
  answers: requests.answers,
  refusals: (sentences) => announce(sentences.at(-1)),
});

// The device reports the time left once a second; in between, the page lets it run.
setInterval(() => {
  if (table.state && !document.body.classList.contains("offline")) showTime(table);
}, 100);
addEventListener("resize", draw);
ignoreStrayTaps();
