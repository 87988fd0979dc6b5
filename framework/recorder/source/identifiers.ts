import type { Query } from '../../shared/query.ts'

const MAX_WORDS = 4
const NOUNS: Record<string, string> = {
  textbox: 'field',
  searchbox: 'field',
  combobox: 'field',
  spinbutton: 'field',
  label: 'field',
  placeholder: 'field',
  menuitem: 'item',
  listitem: 'item',
  text: 'text',
}

/** The first words of a text, in lower-case ASCII. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' ')
  return (plain.toLowerCase().match(/[a-z]+/g) ?? []).slice(0, MAX_WORDS)
}

export function camelCase(words: string[]): string {
  return words.map((word, i) => (i === 0 ? word : word[0]!.toUpperCase() + word.slice(1))).join('')
}

/** `saveButton`. With two words or more, it is no keyword and none of the spec's other names. */
export function nameOfLocator(query: Query): string {
  const step = query.findLast(({ by }) => by !== 'nth' && by !== 'filter')
  const texts = [...JSON.stringify(query).matchAll(/"(?:text|regex|selector)":"((?:[^"\\]|\\.)*)"/g)].map(
    ([, text]) => text!,
  )
  const said =
    step?.by === 'selector'
      ? (/"(.*)"/.exec(step.selector)?.[1] ??
        step.selector
          .split(/[^a-zA-Z]+/)
          .slice(-2)
          .join(' '))
      : texts.at(-1)
  const kind = step?.by === 'role' ? (NOUNS[step.role] ?? wordsOf(step.role)[0]) : NOUNS[step?.by ?? '']
  const words = wordsOf((said ?? '').replace(/\\+.|\[.*?\]/g, ' ')).slice(0, 3)
  if (words.length === 0 && step?.by === 'role' && kind === 'field') words.push(step.role.replace(/box$|button$/, ''))
  if (kind && words.at(-1) !== kind) words.push(kind)
  return camelCase(words.length > 1 ? words : [...(words.length > 0 ? words : ['the']), 'element'])
}
