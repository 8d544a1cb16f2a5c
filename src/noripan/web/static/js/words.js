// The page's own words. Those about a game come from the server, ready to show.

let translations = {};

export function learn(catalogue) {
  translations = catalogue;
}

/** The message in the current language, with its {fields} filled. */
export function t(message, values = {}) {
  return (translations[message] ?? message).replace(/\{(\w+)\}/g, (_, field) => values[field]);
}
