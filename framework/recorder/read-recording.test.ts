import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { readRecording } from './read-recording.ts'
import { writeSpec } from './spec-file.ts'
import { specFrom } from './spec-source.ts'

const folder = mkdtempSync(join(tmpdir(), 'ridealong-test-'))
afterAll(() => rmSync(folder, { recursive: true }))

const sample = (name) => readFileSync(join(import.meta.dirname, 'import/samples', name), 'utf8')
const [OWN, INTERCEPTOR, DEVTOOLS] = ['ridealong.jsonl', 'interceptor.jsonl', 'devtools.json'].map(sample)

function read(content) {
  writeFileSync(join(folder, 'given'), content)
  return readRecording(join(folder, 'given'))
}

const convert = (content) => specFrom(read(content).events, { baseURL: 'http://127.0.0.1' })

test("DevTools' JSON becomes a spec without its ids or its password", async () => {
  expect((await convert(DEVTOOLS)).source).toMatchInlineSnapshot(`
    "import { expect, test } from 'ridealong'

    test('Ada signs in', async ({ page }) => {
      const password = process.env.E2E_PASSWORD
      if (!password) throw new Error('Set the environment variable E2E_PASSWORD to what goes into "Password".')

      await page.setViewportSize({ width: 1280, height: 720 })
      await page.goto('/desk/at/sign-in')

      await page
        .getByLabel('Email', { exact: true })
        .or(page.getByPlaceholder('Email', { exact: true }))
        .fill('ada@example.com')
      await page
        .getByLabel('Password', { exact: true })
        .or(page.getByPlaceholder('Password', { exact: true }))
        .fill(password)
      await page.getByRole('button', { name: 'Sign in', exact: true }).click()
      await expect(page).toHaveURL('/desk/at/account')
      await expect(page.locator('h1')).toHaveText('Hello, Ada')
    })
    "
  `)
})

test("Interceptor's events become a spec that asserts the calls that each step caused", async () => {
  expect((await convert(INTERCEPTOR)).source).toMatchInlineSnapshot(`
    "import { expect, test } from 'ridealong'

    test('the flow recorded on /desk/at/ticket', async ({ page, net }) => {
      await page.goto('/desk/at/ticket')

      await page.getByRole('textbox', { name: 'Subject', exact: true }).fill('Café is closed')
      await page.getByLabel('Team', { exact: true }).selectOption('Sales')
      await page.getByRole('radio', { name: 'Reply by mail', exact: true }).check()
      await page.getByRole('button', { name: 'Create', exact: true }).click()
      await expect(net).toHaveRequest({ method: 'POST', url: '/desk/api/tickets', status: 201 })
      await expect(page).toHaveURL(/\\/desk\\/at\\/tickets\\/\\d+$/)
    })
    "
  `)
})

test.for([OWN, INTERCEPTOR, DEVTOOLS])('a BOM, CRLF, blank lines and UTF-16 change nothing (%#)', async (text) => {
  const { source } = await convert(text)
  const forms = [
    `\uFEFF${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\n \n'),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ]
  for (const form of forms) expect((await convert(form)).source).toBe(source)
})

test('a last line that a crash has cut is left out, and said to be', async () => {
  const cut = Buffer.concat([Buffer.from(`${OWN}{"type":"note","text":"`), Buffer.from('é').subarray(0, 1)])
  expect(read(cut)).toEqual({ events: read(OWN).events, warnings: ['Line 7, the last, breaks off, and is left out.'] })
  expect(() => read(OWN.replace('"Café"},', ''))).toThrow(/line 3 of .* is not a JSON object/)
  expect(() => read(DEVTOOLS.slice(0, 400))).toThrow(/breaks off at line \d+/)
})

test.for([
  [OWN.replace('"click"', '"juggle"'), 'Line 4 has the unknown step "juggle"'],
  [INTERCEPTOR.replace('"mut"', '"juggle"'), 'Line 13 has the unknown event "juggle"'],
  [INTERCEPTOR.replace('"Create","tr":true', '"Create","tr":false'), 'Line 10 is a click that a script made'],
  [DEVTOOLS.replace('"waitForElement"', '"customStep"'), 'Step 11 (customStep) cannot be converted'],
])('a step that is left out is reported with its place: %#', async ([text, warning]) => {
  const { source, warnings } = await convert(text)
  expect(warnings).toEqual([expect.stringContaining(warning)])
  expect(source).toContain(`// TODO: ${warning}`)
})

test('what is not a recording of a known version is refused by name', () => {
  expect(() => read(OWN.replace('"format":1', '"format":2'))).toThrow(/has recording format 2, .* reads format 1/)
  expect(() => read('{ "name": "a package" }')).toThrow(/is not a recording/)
  expect(() => read('\n')).toThrow(/is empty/)
})

test('a file cannot bring code into a spec', () => {
  const pattern = '{"text":"Note","whole":false,"ignoreCase":true}'
  expect(() => read(OWN.replace(pattern, '{"regex":"a/ }); run(); ({ b: /c","flags":""}'))).toThrow(/line 3 .* `query/)
})

test('a spec that exists is replaced only by force', async () => {
  const [out, { events }] = [join(folder, 'mine.spec.ts'), read(OWN)]
  writeFileSync(out, 'mine')
  await expect(writeSpec(events, { out })).rejects.toMatchObject({ code: 'FileExists' })
  expect(readFileSync(out, 'utf8')).toBe('mine')
  await writeSpec(events, { out, force: true })
  expect(readFileSync(out, 'utf8')).toContain("test('a note is published'")
})
