import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { DOC_PAGES, read } from './examples/blocks.ts'
import { REPO } from './harness/processes.ts'

test('every link leads somewhere, and the README links every page', () => {
  for (const page of DOC_PAGES) {
    for (const [, target] of read(page).matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)]*\)/g)) {
      expect.soft(existsSync(join(REPO, dirname(page), target!)), `${target} in ${page}`).toBe(true)
    }
    if (page !== 'README.md') expect.soft(read('README.md')).toContain(`(${page})`)
  }
})

test('every permission of the extension is explained', () => {
  for (const permission of JSON.parse(read('extension/manifest.json')).permissions) {
    expect.soft(read('docs/security.md')).toContain(`| \`${permission}\` |`)
  }
})
