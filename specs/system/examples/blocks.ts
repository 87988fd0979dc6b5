import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { REPO } from '../harness/processes.ts'

export const read = (file: string) => readFileSync(join(REPO, file), 'utf8')

export const DOC_PAGES = [
  'README.md',
  ...readdirSync(join(REPO, 'docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
]

/** The code blocks of a page that are in this language, in order. */
export function blocksIn(page: string, language: string) {
  return [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'gm'))].map(([, code]) => code!)
}
