import { expect, test } from 'ridealong'

test('read() gives sections, tables as rows, and notifications', async ({ page }) => {
  await page.goto('/reading/')
  await page.getByText('Need help?').click()
  const { title, sections, tables, notifications, text } = await page.read()

  expect(title).toBe('Accounts')
  expect(sections.slice(0, 2)).toEqual([
    { heading: '', level: 0, text: 'Accounts Frames' },
    { heading: 'Accounts', level: 1, text: 'Two are overdue.' },
  ])
  expect(tables).toEqual([
    {
      name: 'By customer',
      headers: ['Customer', 'Owes Now', 'Owes Action'],
      rows: [
        ['Ada', '€12', 'Remind'],
        ['Bo', '€12', 'Remind'],
      ],
    },
  ])
  expect(notifications).toEqual([{ role: 'status', text: 'Help is coming' }])
  expect(text).toContain('## Balances')
  expect(text).not.toMatch(/tulip|Not this/)
})

test('read() follows slots, closed shadow roots, ARIA grids and frames', async ({ page }) => {
  await page.setContent(`
    <div><template shadowrootmode="closed"><h2>Steps</h2><ol start="3"><li><slot></slot></li></ol></template>Boil</div>
    <pre>a\n  b</pre>
    <div role="grid"><div role="row"><span role="columnheader">Done</span></div>
      <div role="row"><span role="gridcell"><input type="checkbox" checked></span></div></div>
    <div class="toast-stack"><div class="toast">Saved</div><div class="toast">Sent</div></div>
    <iframe srcdoc="<p role=alert>Declined</p>"></iframe>`)
  const { text, notifications } = await page.read()
  expect(text).toBe('## Steps\n3. Boil\na\n  b\nDone\n[x]\nSaved\nSent\nDeclined')
  expect(notifications.map((notice) => notice.text)).toEqual(['Saved', 'Sent', 'Declined'])
})

test('recon() lists what the page has', async ({ page }) => {
  await page.goto('/reading/')
  const recon = await page.recon()

  expect(recon.meta).toEqual({
    lang: 'en',
    canonical: 'https://books.example/accounts',
    description: 'Who owes what',
    'og:title': 'The accounts',
  })
  expect(recon.headings.map(({ text }) => text)).toEqual(['Accounts', 'Balances', 'New account'])
  expect(recon.navigation[1]).toEqual({ text: 'Frames', href: `${page.url()}frames.html`, section: 'Main' })
  expect(recon.landmarks.map(({ role }) => role)).toEqual(['banner', 'navigation', 'main', 'form'])
  expect(recon.forms).toMatchObject([
    {
      name: 'New account',
      action: `${page.url()}done.html`,
      method: 'GET',
      fields: [
        { name: 'Name', field: 'action', required: true },
        { type: 'password', value: '••••••' },
        { value: '30 days', options: ['30 days', '60 days'] },
        { role: 'checkbox', checked: false },
      ],
      submit: { name: 'Create' },
    },
    { fields: [{ placeholder: 'Filter' }] },
  ])
  expect(recon).toMatchObject({ overlays: [], captchas: [], omitted: 0 })
  expect(await page.recon({ limit: 2 })).toMatchObject({ omitted: recon.elements.length - 2 })
})

test("fields that are named as a form's own properties do no harm", async ({ page }) => {
  await page.setContent(
    `<form>${['id', 'name', 'title', 'method', 'length'].map((name) => `<input name="${name}">`).join('')}</form>`,
  )
  expect((await page.recon()).forms).toMatchObject([{ name: '', method: 'GET', fields: [{}, {}, {}, {}, {}] }])
  expect((await page.tree()).match(/textbox/g)).toHaveLength(5)
  expect((await page.read()).text).toBe('')
})

test.for(['', 'frames.html'])('each locator of recon() finds its own element in /%s', async (path, { page }) => {
  await page.goto(`/reading/${path}`)
  const { elements } = await page.recon()
  expect(elements.length).toBeGreaterThan(2)
  for (const { ref, locator } of elements) {
    // oxlint-disable-next-line typescript/no-implied-eval -- the locator is source text
    const found = new Function('page', `return ${locator}`)(page)
    await expect(found.and(page.locator(`aria-ref=${ref}`)), locator).toHaveCount(1)
    await expect(found, locator).toHaveCount(1)
  }
})

test("handlers() gives React's handlers as they are now, up through a portal", async ({ page }) => {
  await page.goto('/reading/react.html')
  const summary = async (text: string) =>
    (await page.getByText(text).handlers()).map(({ depth, element, name }) => `${depth} ${element} ${name}`)

  expect(await summary('Save')).toEqual(['1 button#save onClick', '1 button#save onFocus', '2 form#editor onSubmit'])
  await page.getByText('Save').click()
  expect(await summary('Saved')).toEqual(['1 button#save onFocus', '2 form#editor onSubmit'])
  expect(await page.getByText('In a portal').handlers()).toMatchObject([
    { name: 'onSubmit', component: 'Editor', source: expect.stringContaining('preventDefault') },
  ])
  expect(await page.locator('body').handlers()).toEqual([])
})
