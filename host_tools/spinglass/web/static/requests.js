// Asks the server, and gives each request its own answer.

const MAX_BYTES = 16_000; // the server would close the socket on a message much longer
const NOT_SENT = "Not sent: spinglass table is not running.";
const CUT_OFF = "The scoreboard stopped before it answered. See whether that counted before you try again.";

/** `ask` resolves to `{ result }` or `{ refusal }`, and never rejects. */
export function setUpRequests(send) {
  const waiting = new Map();
  let lastId = 0;

  function ask(request) {
    const message = { ...request, id: ++lastId };
    if (new Blob([JSON.stringify(message)]).size > MAX_BYTES) {
      return Promise.resolve({ refusal: "That is far too long.", bad_value: true });
    }
    if (!send(message)) return Promise.resolve({ refusal: NOT_SENT });
    return new Promise((resolve) => waiting.set(message.id, resolve));
  }

  function settle(answer) {
    waiting.get(answer.id)?.(answer);
    waiting.delete(answer.id);
  }

  return {
    ask,
    answers: (answers) => answers.forEach(settle),
    cutOff: () => [...waiting.keys()].forEach((id) => settle({ id, refusal: CUT_OFF })),
  };
}
