function bigrams(text: string): string[] {
  const padded = ` ${text.toLowerCase().slice(0, 200)} `
  return Array.from({ length: padded.length - 1 }, (_, i) => padded.slice(i, i + 2))
}

/** From 0, for nothing in common, to 1: the Dice coefficient of the two texts' pairs of letters. */
export function similarity(a: string, b: string): number {
  const [first, second] = [new Set(bigrams(a)), new Set(bigrams(b))]
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size)
}

/** The few items with the highest score above 0, best first. */
export function nearest<T>(items: Iterable<T>, score: (item: T) => number, limit = 4): T[] {
  return Array.from(items, (item) => ({ item, score: score(item) }))
    .filter((entry) => entry.score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map((entry) => entry.item)
}

/** A line that suggests the name that was probably meant, if one is near. */
export function didYouMean(given: string, names: string[]): string | undefined {
  const [best] = nearest(names, (name) => similarity(given, name) - 0.45)
  return best && `Did you mean \`${best}\`?`
}
