import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { DOC_PAGES, read } from './examples/blocks.ts'
import { REPO } from './harness/processes.ts'

/** As GitHub makes them. */
function anchorsOf(page: string) {
  const headings = read(page)
    .replace(/^```[^]*?^```/gm, '')
    .matchAll(/^#+ (.*)/gm)
  return [...headings].map(([, text]) =>
    text!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )
}

test('every link leads to a file and a heading, and the README links every page', () => {
  for (const page of [...DOC_PAGES, 'CHANGELOG.md', 'CONTRIBUTING.md']) {
    for (const [link, path, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
      const target = path ? join(dirname(page), path) : page
      expect.soft(existsSync(join(REPO, target)), `${link} in ${page}`).toBe(true)
      if (anchor && existsSync(join(REPO, target)))
        expect.soft(anchorsOf(target), `${link} in ${page}`).toContain(anchor)
    }
    if (page !== 'README.md') expect.soft(read('README.md')).toContain(`(${page})`)
  }
})

test('the troubleshooting guide has every error code, and no other', () => {
  const declared = /type ErrorCode =([^]*?)\n\n/.exec(read('framework/shared/errors.ts'))![1]!.match(/(?<=')\w+(?=')/g)
  expect(
    read('docs/troubleshooting.md')
      .match(/(?<=^\| `)\w+(?=` \|)/gm)!
      .toSorted(),
  ).toEqual(declared!.toSorted())
})

test('every permission of the extension is explained', () => {
  for (const permission of JSON.parse(read('extension/manifest.json')).permissions) {
    expect.soft(read('docs/security.md')).toContain(`| \`${permission}\` |`)
  }
})
