// The scoreboard's buttons and dialogs. They only ask: the device, or the host, accepts or refuses.

import { Dialog, underWay } from "./dialog.js";
import { byId } from "./dom.js";
import { correcting, finishing, judging, newGame } from "./game-dialogs.js";
import { naming } from "./naming.js";
import { settings } from "./settings.js";
import { counts } from "./sides.js";

// Each sets its dialog up, and returns `fill` for when it opens and `update` for while it is open.
const DIALOGS = { "new-game": newGame, finishing, naming, correcting, judging, settings };

const opener = (id) => document.querySelector(`[data-opens=${id}]`);

/** Returns what to call whenever `table` has changed. */
export function setUpControls(table, ask, announce) {
  const dialogs = Object.entries(DIALOGS).map(([id, setUp]) => {
    const dialog = new Dialog(byId(id), ask, announce);
    const { fill, update } = setUp(dialog, table, ask);
    opener(id).addEventListener("click", () => {
      if (!table.state) return;
      dialog.open();
      fill();
      update();
    });
    return { dialog, update };
  });

  return () => {
    const { state, modes } = table;
    const mode = modes.find(({ name }) => name === state.mode);
    opener("correcting").disabled = !(underWay(state) && counts(state));
    opener("finishing").hidden = !(underWay(state) && mode?.can_finish);
    for (const { dialog, update } of dialogs) if (dialog.element.open) update();
  };
}
