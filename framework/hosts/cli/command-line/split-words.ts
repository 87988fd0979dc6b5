import { RidealongError } from '../../../shared/errors.ts'

const PIECE = /\s+|'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s'"\\]+)/y

/** A line's words, by a shell's rules for quotes. Nothing is expanded, and only a whole line can be a comment. */
export function splitWords(line: string): string[] {
  if (line.trimStart().startsWith('#')) return []
  const words: string[] = []
  let word: string | undefined
  for (PIECE.lastIndex = 0; PIECE.lastIndex < line.length;) {
    const match = PIECE.exec(line)
    if (!match) throw new RidealongError('Usage', 'a quote is not closed')
    const [, single, double, escaped, bare] = match
    const piece = single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? bare
    if (piece === undefined && word !== undefined) words.push(word)
    word = piece === undefined ? undefined : (word ?? '') + piece
  }
  return word === undefined ? words : [...words, word]
}
