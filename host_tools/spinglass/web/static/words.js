// The device's events and prompts, as sentences.

const list = new Intl.ListFormat("en");

export const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];
export const seatName = (seat) => `Seat ${seat}`;

export function clock(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

const names = (seats, nameOf) => list.format(seats.map((seat) => nameOf(seat)));

/** A template of the device's, with a name in the place of each seat. */
export function fill({ template, values }, nameOf) {
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (whole, field) => {
    if (!field) return whole[0];
    const seat = /^[Ss]eats?\d*$/.test(field);
    const value = values[seat ? field.toLowerCase() : field];
    return seat ? names([value].flat(), nameOf) : `${value}`;
  });
}

/** Words of the device's, with names in them if they came with a template. */
function named(words, nameOf) {
  const text = words.template && nameOf !== seatName ? fill(words, nameOf) : words.text;
  return text.replaceAll("\n", " ");
}

const sentence = (part) => (/[.!?]$/.test(part) ? part : `${part}.`);
const sentences = (...parts) => parts.filter(Boolean).map(sentence).join(" ");
const presses = (hints) => hints.map(([button, does]) => `${button}: ${does}`);

export const VERDICTS = { yes: "Yes wins", no: "No wins", tie: "A tie" };

export const describeWin = (winners, nameOf) =>
  `${names(winners, nameOf)} ${winners.length > 1 ? "win" : "wins"}!`;

/** Null for an event that is not worth a sentence. */
export function describeEvent(event, nameOf = seatName) {
  switch (event.event) {
    case "spin":
      return `The wheel lands on ${event.result}.`;
    case "timer":
      return {
        running: `The sand is running: ${clock(event.left_ms)} left.`,
        paused: `The sand is paused at ${clock(event.left_ms)}.`,
        idle: `The sand is reset to ${clock(event.left_ms)}.`,
        done: "Time is up!",
      }[event.state];
    case "vote":
      return sentences(
        `Vote: ${event.yes.length} yes, ${event.no.length} no`,
        VERDICTS[event.result],
        event.verdict && named(event.verdict, nameOf),
      );
    case "scratched":
      return `Scratched! ${names(event.objectors, nameOf)} objected.`;
    case "game":
      return event.state.winners?.length ? describeWin(event.state.winners, nameOf) : null;
    case "notice":
      return named(event, nameOf);
    case "restarted": {
      const { timer, title, phase } = event.state;
      const sand = timer.state === "paused" && describeEvent({ event: "timer", ...timer });
      return sentences("The device has started again", phase && `${title} is back`, sand);
    }
    default:
      return null;
  }
}

export function describePrompt({ headline, figure, text, hints, card, blank }) {
  const blanks = (card?.blanks ?? [])
    .filter((_, n) => !blank || n + 1 === blank)
    .map((words) => words.replace(/_+/, "blank"));
  return sentences(headline, figure, ...(text ?? "").split("\n"), ...blanks, ...presses(hints));
}

export function describeMenu({ title, option, place, count, hints }) {
  const which = count > 1 && `${place} of ${count}`;
  return sentences(title, ...option.split("\n"), which, ...presses(hints));
}
