/** Composed form, because macOS spells Korean file names in their parts. */
const folded = (text: string) => text.normalize('NFC').toLowerCase();

/**
 * Makes a filter that keeps the items whose text holds every word that was typed.
 * An item's text is made once, so a keystroke only scans.
 */
export function searcher<T extends object>(textOf: (item: T) => string) {
  const texts = new WeakMap<T, string>();
  const cachedText = (item: T) => {
    let text = texts.get(item);
    if (text === undefined) texts.set(item, (text = folded(textOf(item))));
    return text;
  };
  return (items: T[], typed: string): T[] => {
    const words = folded(typed).split(/\s+/).filter(Boolean);
    if (words.length === 0) return items;
    return items.filter((item) => {
      const text = cachedText(item);
      return words.every((word) => text.includes(word));
    });
  };
}
