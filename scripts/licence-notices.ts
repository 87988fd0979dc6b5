import { readdirSync, readFileSync, writeFileSync } from 'node:fs'

/** ivya is a fork of Playwright's locator code, whose files keep their own licence. */
const FURTHER: Record<string, string> = {
  ivya: 'Parts are Copyright (c) Microsoft Corporation, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0',
}

/** Writes the licence of each package that one of the bundled `inputs` comes from. */
export function writeNotices(file: string, inputs: string[]): void {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []))
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as Record<
      string,
      string
    >
    const texts = readdirSync(folder)
      .filter((entry) => /^licen[cs]e/i.test(entry))
      .map((entry) => readFileSync(`${folder}/${entry}`, 'utf8').trim())
    return [`${name} ${version} (${license})`, ...texts, FURTHER[name ?? '']].filter(Boolean).join('\n\n')
  })
  writeFileSync(file, `${['This folder bundles the following packages.', ...notices].join('\n\n-----\n\n')}\n`)
}
