// Mounts what a mode adds to a page. Its script exports `mount(element, { send })`, which
// returns `{ show(view, table), connected() }`. `connected` is optional, and follows a reconnection.

import { html } from "./dom.js";

export const addStyle = (href, loaded = () => {}) =>
  Object.assign(document.head.appendChild(html("link", { rel: "stylesheet", href })), { onload: loaded });

export function extensionIn(section, sendToServer) {
  const link = { send: (message) => sendToServer({ do: "extension", message }) };
  const parts = new Map(); // by script
  let latest;

  function load({ script, style }) {
    const part = { element: section.appendChild(html("div")), mounted: null };
    parts.set(script, part);
    addStyle(style);
    import(`./${script}`).then(
      ({ mount }) => {
        part.mounted = mount(part.element, link);
        show(...latest);
      },
      () => location.reload(), // the network failed, and a browser may never try that file again
    );
  }

  function show(extension, view, table) {
    latest = [extension, view, table];
    const wanted = view === null || view === undefined ? null : extension?.script;
    if (wanted && !parts.has(wanted)) load(extension);
    for (const [script, { element }] of parts) element.hidden = script !== wanted;
    const mounted = parts.get(wanted)?.mounted;
    section.hidden = !mounted;
    document.body.classList.toggle("extended", Boolean(mounted));
    mounted?.show(view, table);
  }

  return { show, connected: () => parts.forEach(({ mounted }) => mounted?.connected?.()) };
}
