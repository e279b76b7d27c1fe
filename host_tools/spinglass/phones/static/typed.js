// Keeps what is typed in a field through a reload.

/** Safari throws if it is set to keep nothing, and a few letters are not worth a failure. */
function stored(key, text) {
  try {
    if (text !== undefined) localStorage.setItem(key, text);
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** Returns a function that sets the field. */
export function keepTyped(field) {
  const key = `spinglass.${field.id}`;
  field.value = stored(key);
  field.addEventListener("input", () => stored(key, field.value));
  return (text) => stored(key, (field.value = text));
}
