// The WebSocket to the server. Each key of a message goes to the handler of that name.

const RETRY_MS = 500;
const SILENCE_MS = 5000;

/** `handlers.connected` hears of each loss and return. Returns a function that tries to send. */
export function connect(handlers) {
  let socket;
  let retry;
  let heardAtMs;
  let expectsBeats = false;

  function drop() {
    clearTimeout(retry);
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    handlers.connected(false);
  }

  function open() {
    heardAtMs = Date.now(); // which, unlike performance.now(), runs on while a phone sleeps
    socket = new WebSocket(`ws://${location.host}${location.pathname}ws`);
    socket.onopen = () => handlers.connected(true);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      heardAtMs = Date.now();
      if ("beat" in message) expectsBeats = true;
      if ("dismissed" in message) {
        expectsBeats = false;
        drop();
      }
      for (const [key, handle] of Object.entries(handlers)) {
        if (key in message) handle(message[key]);
      }
    };
    socket.onclose = () => {
      handlers.connected(false);
      retry = setTimeout(open, RETRY_MS);
    };
  }

  // After a lock or a change of network, a phone's socket can look open and be dead.
  function reopen() {
    if (!expectsBeats || document.hidden) return;
    drop();
    open();
  }

  open();
  document.addEventListener("visibilitychange", reopen);
  addEventListener("online", reopen);
  setInterval(() => Date.now() - heardAtMs > SILENCE_MS && reopen(), 1000);
  return (message) => {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  };
}
