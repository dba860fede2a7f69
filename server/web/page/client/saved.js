// What the browser remembers. Where it may not store anything, this lasts as long as the page.

/** @type {Map<string, string | undefined>} */
const unstored = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`gridhall.${name}`) ?? unstored.get(name);
  } catch {
    return unstored.get(name);
  }
}

/**
 * @param {string} name
 * @param {string | undefined} value
 */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(`gridhall.${name}`);
    else localStorage.setItem(`gridhall.${name}`, value);
  } catch {
    unstored.set(name, value);
  }
}
