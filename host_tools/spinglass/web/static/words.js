// The device's events and prompts, as sentences.

const list = new Intl.ListFormat("en");

export const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];
export const seatName = (seat) => `Seat ${seat}`;

const SURE_GAP_US = 5000; // the chip gets the order of closer presses right, but not their gap

export const number = (count) => `${count}`.replace(/^-/, "−");
export const signed = (count) => (count > 0 ? `+${count}` : number(count));

/** Time left, which is below zero on a clock that has run over. */
export function clock(ms) {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  const sign = ms <= -1000 ? "−" : "";
  return `${sign}${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export const stopwatch = (ms) => clock(ms - (ms % 1000));
export const reading = (ms, countsUp) => (countsUp ? stopwatch(ms) : clock(ms));

/** How far a buzz came behind the first. */
export function gap(us) {
  if (us < SURE_GAP_US) return us ? "under 5 ms" : "drawn by lot";
  return us < 1e6 ? `+${Math.floor(us / 1000)} ms` : `+${(Math.floor(us / 1e5) / 10).toFixed(1)} s`;
}

/** An anonymous ballot has only the counts, and one from firmware 1.0.0 only the seats. */
export const totals = (vote) => [vote.yes_count ?? vote.yes.length, vote.no_count ?? vote.no.length];

export const bonusOf = (dice, total) => +total - dice.reduce((sum, die) => sum + die);

function describeDice({ dice, result }) {
  const bonus = bonusOf(dice, result);
  if (dice.length === 1 && !bonus) return `The die shows ${result}.`;
  const added = bonus ? ` ${bonus > 0 ? "+" : "−"} ${Math.abs(bonus)}` : "";
  const alike = dice.length > 1 && new Set(dice).size === 1 ? " All alike!" : "";
  return `Dice: ${dice.join(" + ")}${added} = ${number(result)}.${alike}`;
}

export const names = (seats, nameOf) => list.format(seats.map((seat) => nameOf(seat)));

/** A template of the device's, with a name in the place of each seat. */
export function fill({ template, values }, nameOf) {
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (whole, field) => {
    if (!field) return whole[0];
    const seat = /^[Ss]eats?\d*$/.test(field);
    const value = values[seat ? field.toLowerCase() : field];
    return seat ? names([value].flat(), nameOf) : `${value}`;
  });
}

/** For words that came with no template: those of firmware 1.0.0, a program or an owner's game. */
export const withNames = (text, nameOf) =>
  text.replace(/\b[Ss]eat [1-8]\b|\b[Ss]eats [1-8]\b(?:(?:, | and )[1-8]\b)+/g, (found) => {
    const seats = found.match(/\d/g).map(Number);
    return seats.some((seat) => nameOf(seat) !== seatName(seat)) ? names(seats, nameOf) : found;
  });

/** A notice or a verdict of the device's, with names in it. */
export function named(words, nameOf) {
  const text = words.template && nameOf !== seatName ? fill(words, nameOf) : withNames(words.text, nameOf);
  return text.replaceAll("\n", " ");
}

/** The device's screen has no room to say this, and a TV has. */
export function whatToWrite({ mode, phase, card }) {
  if (mode !== "phrases") return null;
  return {
    scratch_write: `Write down phrases that use ${card ? "this word" : "the word on the card"}, until the buzzer.`,
    match_write: "Write one word for each blank: the one that you think others will write.",
  }[phase];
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
      return event.dice?.length ? describeDice(event) : `The wheel lands on ${event.result}.`;
    case "timer":
      return {
        running: `The sand is running: ${clock(event.left_ms)} left.`,
        paused: `The sand is paused at ${clock(event.left_ms)}.`,
        idle: `The sand is reset to ${clock(event.left_ms)}.`,
        done: "Time is up!",
      }[event.state];
    case "vote": {
      const [yes, no] = totals(event);
      const anonymous = yes + no > event.yes.length + event.no.length;
      return sentences(
        `${anonymous ? "Anonymous vote" : "Vote"}: ${yes} yes, ${no} no`,
        VERDICTS[event.result],
        event.verdict && named(event.verdict, nameOf),
      );
    }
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
    .map((words) => words.replace(/ ?_+ ?/, " blank ").trim());
  return sentences(headline, figure, ...(text ?? "").split("\n"), ...blanks, ...presses(hints));
}

export function describeMenu({ title, option, place, count, hints }) {
  const which = count > 1 && `${place} of ${count}`;
  return sentences(title, ...option.split("\n"), which, ...presses(hints));
}
