// The page's own words. Those about a game come from the server, ready to show.

/** @type {Record<string, string>} */
let translations = {};

/** @param {Record<string, string>} catalogue */
export function learn(catalogue) {
  translations = catalogue;
}

/**
 * The message in the current language, with its {fields} filled.
 * @type {(message: string, values?: Record<string, any>) => string}
 */
export function t(message, values = {}) {
  return (translations[message] ?? message).replace(/\{(\w+)\}/g, (_, field) => values[field]);
}
