// The browser's storage, which a page must be able to do without.

/** Null if the browser forbids storage, or has run out of it. */
export function withStorage<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}
