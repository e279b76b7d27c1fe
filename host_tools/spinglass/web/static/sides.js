// Who shares a score, and what of it is settled. An owner's game may use these keys otherwise.

export const counts = (state) => state.scores ?? state.hands;
export const isScorePad = (state) => "pending" in state && "low_wins" in state;
export const isQuiz = (state) => "gaps_us" in state;
export const hasClocks = (state) => "clocks" in state && "counts_up" in state;

/** Each team, and each seat that is in none, as a list of seats. */
export function sides({ seats, teams }) {
  const given = Array.isArray(teams) ? teams.filter(Array.isArray) : [];
  const sideOf = (seat) => {
    const team = given.find((members) => members.includes(seat)) ?? [seat];
    return seats.filter((mate) => team.includes(mate));
  };
  return seats.map(sideOf).filter((side, n) => side[0] === seats[n]);
}

/** What a side is entering on the score pad, or has made on the card being read. */
export function pending(state, side) {
  const changes = isScorePad(state) ? state.pending : state.card_points;
  return side.reduce((sum, seat) => sum + (changes?.[seat] ?? 0), 0);
}

/** The score pad's scores include what is being entered. Others' do not. */
export function settled(state, side) {
  const count = counts(state)[side[0]];
  return isScorePad(state) ? count - pending(state, side) : count;
}
