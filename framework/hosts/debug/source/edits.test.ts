import { chmodSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { Chain } from '../../../core/locators/chain.ts'
import { QUERY } from '../../../core/locators/finder.ts'
import { selectorSteps } from '../../../core/locators/selector-steps.ts'
import type { Query } from '../../../shared/query.ts'
import { afterLine } from './insertion.ts'
import { locatorEdit, runsAround } from './locator-edit.ts'
import { insertSteps } from './recorded-steps.ts'
import { SourceFile } from './source-file.ts'
import { expectsFailure } from './syntax.ts'
import { typedLocator } from './typed-locator.ts'

const folder = mkdtempSync(join(tmpdir(), 'ridealong-edits-'))
afterAll(() => rmSync(folder, { recursive: true }))

function fileWith(text: string) {
  const path = join(folder, `${crypto.randomUUID()}.ts`)
  writeFileSync(path, text)
  return new SourceFile(path, text)
}

/** A locator that is only its query. */
class Plain extends Chain<Plain> {
  protected extend(...steps: Query) {
    return new Plain([...this[QUERY], ...steps])
  }
  locator(selector: string) {
    return this.extend(...selectorSteps(selector, undefined))
  }
}
const queryOf = (text: string): Query => typedLocator(new Plain([]), text)[QUERY]

describe('mending a locator', () => {
  /** `calls` names the method that made each step, and after a space the call that led there. */
  async function mended(text: string, old: string, wanted: string, calls: string[], run = 0) {
    const file = fileWith(text)
    const origins = calls.map((names) =>
      names.split(' ').map((name) => ({ file, offset: text.lastIndexOf(`.${name}(`) + 1 })),
    )
    const change = locatorEdit(runsAround(queryOf(old), origins, 0)[run], queryOf(old), queryOf(wanted))
    if (change) await file.write(change.edits)
    return change && readFileSync(file.path, 'utf8')
  }

  test.for([
    ['a name, in its own quotes', `page.getByText( "Old" ) // Keep`, `page.getByText( "Ada's \\"new\\"" ) // Keep`],
    ['a constant', `const NAME = 'Old'\npage.getByText(NAME)`, `const NAME = 'Ada\\'s "new"'\npage.getByText(NAME)`],
    ['a template', 'page.getByText(`Old`).click()', `page.getByText('Ada\\'s "new"').click()`],
  ])('%s', async ([, before, after]) => {
    expect(await mended(before, "getByText('Old')", `getByText('Ada\\'s "new"')`, ['getByText'])).toBe(after)
  })

  test("a name that the caller passes is changed there, and a variable's place is never taken", async () => {
    const text = `const menu = { open: (name) => page.getByText(name) }\nlog('Old')\nmenu.open('Old')`
    const renamed = await mended(text, "getByText('Old')", "getByText('New')", ['getByText open'])
    expect(renamed).toBe(text.replace("open('Old')", "open('New')"))
    expect(await mended(text, "getByText('Old')", "getByTestId('new')", ['getByText open'])).toBeUndefined()
  })

  test('a chain, and a selector that is given to the page', async () => {
    const chain = `await this.page\n  .locator('#a')\n  .first()\n  .click()`
    expect(await mended(chain, "locator('#a').first()", "getByText('B')", ['locator', 'first'], 1)).toBe(
      `await this.page\n  .getByText('B')\n  .click()`,
    )
    expect(await mended(`page.fill("#a", text)`, '#a', "getByLabel('B')", ['fill'])).toBe(
      `page.getByLabel("B").fill(text)`,
    )
  })
})

describe('appending steps', () => {
  const RECORDED = `import { expect, test } from 'ridealong'

test('x', async ({ page, net }) => {
  await page.goto('/here')

  const saveButton = page.getByText('saveButton')
  await saveButton.click()
  await expect(net).toHaveRequest({ body: { saveButton } })
  await expect(page).toMatchTree(\`
    - list:
      - listitem
  \`)
})
`
  async function appended(text: string, line: number, source = RECORDED) {
    const file = fileWith(text)
    await file.write(await insertSteps(afterLine(file, line), source))
    return readFileSync(file.path, 'utf8')
  }

  test("they get the file's style, the names that they need, and none that it has", async () => {
    const lines = [
      '\uFEFFimport { test } from "./fixtures";',
      'test.describe("a", () => {',
      '    test("b", async ({ page }) => {',
      '        const saveButton = await open(',
      '            page); /* a',
      '        b */',
      '    });',
      '});',
    ]
    expect((await appended(lines.join('\r\n'), 4)).split('\r\n')).toEqual([
      '\uFEFFimport { expect } from "ridealong";',
      'import { test } from "./fixtures";',
      lines[1],
      '    test("b", async ({ page, net }) => {',
      ...lines.slice(3, 6),
      '        const saveButton2 = page.getByText("saveButton");',
      '        await saveButton2.click();',
      '        await expect(net).toHaveRequest({ body: { saveButton: saveButton2 } });',
      '        await expect(page).toMatchTree(`',
      '          - list:',
      '            - listitem',
      '        `);',
      ...lines.slice(6),
    ])
  })

  const SHORT = `test('x', async ({ page }) => {\n  await page.goto('/')\n  await page.reload()\n})`
  const SPEC = `test('a', async ({ page }) => {\n  await a()\n\n  await b(() => {\n    c()\n  })\n})\n`
  test.for([
    [1, 2],
    [2, 3],
    [3, 4],
    [5, 7],
    [7, 7],
  ])('after line %i they begin on line %i', async ([line, first]) => {
    expect((await appended(SPEC, line, SHORT)).split('\n')).toEqual(
      SPEC.split('\n').toSpliced(first - 1, 0, '  await page.reload()'),
    )
  })

  test.for([0, 8, 99])('line %i is in no test', (line) => {
    expect(() => afterLine(fileWith(SPEC), line)).toThrow('is not in the body of an async test')
  })
})

test('a file keeps its mode, and one that has changed on disk is left alone', async () => {
  const file = fileWith('a\nb\n')
  chmodSync(file.path, 0o700)
  const { mode } = statSync(file.path)
  await file.write([{ start: 0, end: 0, text: 'new\n' }])
  expect([statSync(file.path).mode, file.lineOf(2)]).toEqual([mode, 3])
  writeFileSync(file.path, 'mine')
  await expect(file.write([{ start: 2, end: 3, text: 'c' }])).rejects.toMatchObject({ code: 'FileChanged' })
  expect(readFileSync(file.path, 'utf8')).toBe('mine')
})

test('a typed locator is read, and never run', () => {
  const text = "getByRole('row').filter({ has: getByText(/a/i) }).last()"
  expect(String(typedLocator(new Plain([]), `await this.page.${text.replace('last()', 'nth(-1)')};`))).toBe(text)
  for (const typed of ["getByText('a').toString()", 'getByText(name)', "getByText('a'"])
    expect(() => queryOf(typed)).toThrow('Write one as a spec would')
})

test.for([
  ['try { await HERE() } catch {}', true],
  ['await HERE().catch(() => {})', true],
  ['await expect(async () => { await HERE() }).toPass()', true],
  ['await expect(HERE()).rejects.toThrow()', true],
  ['try { await HERE() } finally {}', false],
  ['try {} catch { await HERE() }', false],
] as const)('whether %s expects a failure', ([text, expected]) => {
  expect(expectsFailure(fileWith(text).syntax, text.indexOf('HERE'))).toBe(expected)
})
