// The phrase pad on a phone.

import { html } from "./dom.js";
import { readingPage } from "./pad-reading.js";
import { keptSheet } from "./pad-sheet.js";
import { matchForm, scratchForm } from "./pad-writing.js";

export function mount(element, link) {
  let sheet;
  let pages;
  let shown = {};
  element.className = "pad pad-seat";

  function setUp(seat) {
    sheet = keptSheet(seat, link);
    const reading = readingPage(link);
    const nothing = { element: html("div"), show() {} };
    pages = { scratch_write: scratchForm(sheet), match_write: matchForm(sheet), paper: nothing };
    Object.assign(pages, { scratch: reading, match: reading, duel: reading });
  }

  return {
    show(view, table) {
      if (!pages) setUp(table.seat);
      const page = pages[view.kind];
      const isFresh = sheet.follow(view) || page !== shown.page;
      if (page !== shown.page) element.replaceChildren(page.element);
      // The device's own prompt speaks of buttons, which is right only when paper is being read.
      const isReadAloud = view.kind === "paper" || (view.kind === "scratch" && !view.list.length);
      element.classList.toggle("pad-leads", !isReadAloud);
      page.show(view, isFresh, table);
      if (page !== shown.page || view.reader !== shown.reader) scrollTo(0, 0);
      shown = { page, reader: view.reader };
    },
    connected: () => element.hidden || sheet?.send(),
  };
}
