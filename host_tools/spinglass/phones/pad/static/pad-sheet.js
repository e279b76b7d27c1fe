// What this phone has typed for the card. The phone and the host each keep a copy, and a count of
// edits says which is newer, so either can be restarted.

const SEND_EVERY_MS = 150;
const RESEND_MS = 1500;

export function keptSheet(seat, link) {
  const key = `spinglass-pad-${seat}`;
  let sheet = load();
  let hostHas = 0;
  let sentAtMs = -Infinity;
  let timer = null;

  function load() {
    try {
      return JSON.parse(localStorage.getItem(key)) ?? {};
    } catch {
      return {}; // storage is switched off, and the host's copy must do
    }
  }

  function keep(next) {
    sheet = next;
    try {
      localStorage.setItem(key, JSON.stringify(sheet));
    } catch {
      // as above
    }
  }

  function send() {
    clearTimeout(timer);
    timer = null;
    if (!(sheet.revision > hostHas)) return;
    link.send({ do: "write", ...sheet });
    sentAtMs = performance.now();
  }

  return {
    send,
    lines: () => sheet.lines,

    edit(lines) {
      keep({ card: sheet.card, revision: sheet.revision + 1, lines });
      timer ??= setTimeout(send, sentAtMs + SEND_EVERY_MS - performance.now());
    },

    /** Returns whether the lines have been replaced by the host's. */
    follow({ card, revision, lines }) {
      hostHas = revision;
      const isBehind = sheet.card !== card || (lines && revision > sheet.revision);
      if (isBehind) keep({ card, revision: lines ? revision : 0, lines: lines ?? [] });
      else if ((timer && !lines) || performance.now() - sentAtMs > RESEND_MS) send();
      return Boolean(isBehind);
    },
  };
}
