// What this browser remembers. Storage, unlike a cookie, is not shared with other ports' servers.

/** @param {() => Storage} storage Even reaching it throws where it is blocked. */
function memoryIn(storage) {
  const unsaved = new Map();
  return {
    /** @type {(name: string) => any} */
    get(name) {
      try {
        return unsaved.get(name) ?? JSON.parse(storage().getItem(name) ?? "null");
      } catch {
        return null;
      }
    },
    /** @type {(name: string, value: unknown) => void} */
    set(name, value) {
      try {
        storage().setItem(name, JSON.stringify(value));
      } catch {
        unsaved.set(name, value); // storage is blocked or full: this lasts until a reload
      }
    },
  };
}

export const memory = memoryIn(() => localStorage);
const tabMemory = memoryIn(() => sessionStorage);

/** @type {Record<string, { value: any, isLasting: boolean }>} */
const drafts = tabMemory.get("drafts") ?? {};

/**
 * An object to edit in place, which outlives a reload and a change of language. Unless it
 * `isLasting`, it is forgotten once its screen is left. It belongs to the current address, so a
 * screen that has been left must not ask for one.
 * @type {<T extends object>(name: string, initial: T, options?: { isLasting?: boolean }) => T}
 */
export function draft(name, initial, { isLasting = false } = {}) {
  const key = `${location.hash} ${name}`;
  drafts[key] ??= { value: initial, isLasting };
  return drafts[key].value;
}

addEventListener("hashchange", () => {
  for (const [key, { isLasting }] of Object.entries(drafts)) if (!isLasting) delete drafts[key];
});

// A phone may discard a hidden page with no further event.
const saveDrafts = () => tabMemory.set("drafts", drafts);
addEventListener("pagehide", saveDrafts);
document.addEventListener("visibilitychange", saveDrafts);
