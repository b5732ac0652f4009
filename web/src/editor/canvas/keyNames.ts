// Names a key press, and steps through a list by it.

const aliases: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Backspace: "Delete", F2: "Enter", " ": "Space" };

/** Such as "Shift+N". A sign or a digit stands alone, since some keyboards need Shift to type it. */
export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = aliases[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const shifted = shiftKey && !/^[^A-Z]$/.test(key.toUpperCase());
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shifted && "Shift", name].filter(Boolean).join("+");
}

/** Round and round. From outside the list it gives the nearer end. */
export function nextIn<T>(list: T[], from: T | null, by: number): T | undefined {
  const at = list.indexOf(from as T);
  return list.at(at < 0 ? Math.min(by, 0) : (at + by) % list.length);
}
