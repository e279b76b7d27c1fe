// What has changed between two states of a score pad, a quiz or the clocks, for the table's log.

import { hasClocks, isQuiz, isScorePad, settled, sides } from "./sides.js";
import { gap, names, number, reading, seatName, signed, stopwatch } from "./words.js";

function scoring(before, state) {
  const known = sides(state).filter((side) => side.every((seat) => before.seats.includes(seat)));
  return known.flatMap((side) => {
    const [was, now] = [before, state].map((each) => settled(each, side));
    return was === now ? [] : `${names(side, seatName)}: ${signed(now - was)}, now ${number(now)}.`;
  });
}

function buzzing(before, { order, gaps_us: gapsUs, locked }) {
  const out = locked.filter((seat) => !before.locked.includes(seat));
  const buzzes = order.map((seat, n) =>
    n
      ? !before.order.includes(seat) && `${seatName(seat)} is in the queue: ${gap(gapsUs[n])}.`
      : seat !== before.order[0] && `${seatName(seat)} answers.`,
  );
  return [out.length && `Locked out: ${names(out, seatName)}.`, ...buzzes];
}

function timing(before, state) {
  const { phase, seats, turn, used, clocks, counts_up: countsUp } = state;
  if (phase === "over") {
    const totals = seats.map((seat) => `${seatName(seat)} ${stopwatch(used[seat])}`);
    return [before.phase !== "over" && `Time used: ${totals.join(", ")}.`];
  }
  const time = `${reading(clocks[turn], countsUp)} ${countsUp ? "used" : "left"}`;
  return [turn !== before.turn && `${seatName(turn)}'s turn: ${time}.`];
}

export function describeChanges(before, state) {
  const playing = (each) => each?.phase && each.phase !== "join";
  if (!playing(before) || !playing(state) || before.game_id !== state.game_id) return [];
  if (isScorePad(state)) return scoring(before, state);
  if (isQuiz(state)) return [...scoring(before, state), ...buzzing(before, state)].filter(Boolean);
  return hasClocks(state) ? timing(before, state).filter(Boolean) : [];
}
