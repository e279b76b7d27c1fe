// What --phones adds to the scoreboard. Only the host's own page gets `phones.host`, and the controls.

import { badge } from "./board.js";
import { byId, html, setChildren, svg } from "./dom.js";
import { addStyle, extensionIn } from "./extension.js";
import { soundSwitch } from "./sound.js";
import { SEATS } from "./words.js";

let extension;

function qrCode(rows) {
  const dark = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const box = `0 0 ${rows.length} ${rows.length}`;
  const label = { role: "img", "aria-label": "A QR code of the phones' address" };
  return svg("svg", { class: "qr", viewBox: box, ...label }, svg("path", { d: dark.join("") }));
}

function invite({ url, qr, trouble }) {
  if (trouble) return [html("p", { class: "warning" }, trouble)];
  const [place, code] = url.replace("http://", "").split("/");
  const address = html("p", { class: "address" }, html("span", {}, `${place}/`), html("b", {}, code));
  return [qrCode(qr), html("div", {}, html("h2", {}, "Scan to take a seat"), address)];
}

function setUpHost(send, { device_url: deviceUrl }) {
  const pill = (words, attributes) => html("button", { class: "pill", ...attributes }, words);
  const close = html("form", { method: "dialog" }, pill("Close"));
  const dialog = html(
    "dialog",
    { id: "phones", "aria-label": "Phones" },
    html("div", { class: "invitation" }),
    html("div", { class: "help" }),
    html("div", { class: "rows" }),
    html("footer", {}, pill("New code", { id: "new-code" }), close),
  );
  const presses = ["spin", "timer", "undo"].map((button) => {
    const element = pill(button.toUpperCase(), { class: `pill press ${button}`, id: `press-${button}` });
    element.addEventListener("click", () => send({ do: "press", button }));
    return element;
  });
  const opener = pill("Phones", { id: "open-phones" });
  document.body.append(dialog);
  document.querySelector("nav").append(opener, ...presses);
  // The page may be open on another computer, where the simulator's loopback address is no use.
  if (deviceUrl) {
    const href = Object.assign(new URL(deviceUrl), { hostname: location.hostname });
    opener.after(html("a", { class: "pill", href, target: "spinglass-device" }, "Device"));
  }
  opener.addEventListener("click", () => dialog.showModal());
  byId("new-code").addEventListener("click", () => {
    if (confirm("Every phone loses its seat, and must scan the new code.")) send({ do: "new_code" });
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target.dataset.frees) send({ do: "free_seat", seat: +target.dataset.frees });
  });
}

function showDialog({ phones: { invitation, taken, online, host }, nameOf }) {
  const part = (name) => byId("phones").querySelector(`:scope > .${name}`);
  const row = (seat) =>
    html(
      "p",
      {},
      badge(seat),
      html("bdi", {}, nameOf(seat), html("small", {}, online.includes(seat) ? "connected" : "away")),
      html("button", { class: "pill", "data-frees": seat, "aria-label": `Free seat ${seat}` }, "Free the seat"),
    );
  const notes = [
    host.trouble,
    `A TV's own browser can show the game at ${invitation.url}/tv`,
    host.other_urls.length && `If phones cannot reach that address, try ${host.other_urls.join(" or ")}`,
    !taken.length && "No phone has a seat yet.",
  ];
  setChildren(part("invitation"), ...invite(invitation));
  setChildren(part("help"), ...notes.filter(Boolean).map((words) => html("p", {}, words)));
  setChildren(part("rows"), ...SEATS.filter((seat) => taken.includes(seat)).map(row));
}

function setUp(table, send) {
  const { host, has_sound: hasSound } = table.phones;
  const nav = document.querySelector("nav");
  addStyle("phones-tv.css", () => dispatchEvent(new Event("resize")));
  byId("standings").append(html("div", { id: "invitation", class: "invitation" }));
  document.querySelector("main").append(html("section", { id: "extension", hidden: "" }));
  extension = extensionIn(byId("extension"), send);
  if (host) setUpHost(send, host);
  else nav.classList.add("read-only");
  if (hasSound) {
    table.sound = soundSwitch();
    nav.append(table.sound.button);
  }
}

export function showPhones(table, send) {
  const { invitation, host } = table.phones;
  if (!invitation.url) return;
  if (!extension) setUp(table, send);
  // During a game the scores need the room, and the host's Phones button still shows the code.
  byId("invitation").hidden = ![undefined, "join"].includes(table.state.phase) || table.state.mode === "remote";
  setChildren(byId("invitation"), ...invite(invitation));
  if (host) showDialog(table);
  extension.show(table.extension, table.tv_view, table);
}
