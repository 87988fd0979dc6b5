import { expect, test } from 'ridealong'
import { BRIEFLY, failureOf, show } from './pages.ts'

const BUTTON = `<button id="b" onclick="out.value = 'clicked ' + ready">Order</button><output id="out"></output>`
const later = (change: string) =>
  `<script>var ready = false; setTimeout(() => { ${change}; ready = true }, 100)</script>`

test.for([
  ['visible', `<style id="s">#b { display: none }</style>`, 's.remove()'],
  ['enabled', `<script>b.disabled = true</script>`, 'b.disabled = false'],
  ['uncovered', `<div id="veil" style="position: fixed; inset: 0"></div>`, 'veil.remove()'],
  ['there', `<script>var kept = b; b.remove()</script>`, 'document.body.append(kept)'],
])('a click waits until the element is %s', async ([, setUp, change], { page }) => {
  await page.setContent(BUTTON + setUp + later(change))
  await page.getByRole('button').click()
  await expect(page.getByRole('status')).toHaveText('clicked true')
})

test.for([
  ['an animation', `b.animate({ translate: ['0', '600px'] }, { duration: 400, fill: 'forwards' })`],
  [
    'a script',
    `let x = 0; (function step() { b.style.translate = (x += 30) + 'px'; if (x < 600) requestAnimationFrame(step) })()`,
  ],
])('a click waits while %s moves the element', async ([, motion], { page }) => {
  await page.setContent(
    `<button id="b" onclick="out.value = getComputedStyle(b).translate">Order</button><output id="out"></output><script>${motion}</script>`,
  )
  await page.getByRole('button').click()
  await expect(page.getByRole('status')).toHaveText('600px')
})

test('a click scrolls to the element, and out from under a sticky bar', async ({ page }) => {
  await page.setContent(`<script>var ready = true</script><div style="position: fixed; inset: 0 0 30% 0; z-index: 1"></div>
    <div style="height: 3000px"></div>${BUTTON}<div style="height: 3000px"></div>`)
  await page.getByRole('button').click()
  await expect(page.getByRole('status')).toHaveText('clicked true')
})

test('a covered element is not clicked, and the error names the cover', async ({ page }) => {
  await page.setContent(
    `${BUTTON}<div role="dialog" id="consent" aria-label="Cookie settings" style="position: fixed; inset: 0"><p style="height: 100%; margin: 0">Hi</p></div>`,
  )
  expect(await failureOf(page.getByRole('button', { name: 'Order' }).click(BRIEFLY))).toMatchInlineSnapshot(`
    "ElementCovered: could not click getByRole('button', { name: 'Order' }) within 50 ms
      It is covered by dialog "Cookie settings" (div#consent).
      Close that first, or call page.dismissOverlays()."
  `)
  await expect(page.getByRole('status', { includeHidden: true })).toBeEmpty()
})

test('an element that never gets ready says what it lacks', async ({ page }) => {
  await page.setContent(`<button disabled>A</button><input readonly aria-label="B"><p hidden>C</p><select><option>D</select>
    <input type="checkbox" onclick="return false">`)
  expect(await failureOf(page.getByText('A').click(BRIEFLY))).toMatch(/^ElementNotReady.*\n.*is disabled/)
  expect(await failureOf(page.getByLabel('B').fill('x', BRIEFLY))).toMatch(/^ElementNotReady.*\n.*read-only/)
  expect(await failureOf(page.getByText('C').click(BRIEFLY))).toMatch(/^ElementNotReady.*\n.*not visible/)
  expect(await failureOf(page.getByRole('combobox').selectOption('E', BRIEFLY))).toMatch(/no such option.*"D"/)
  expect(await failureOf(page.getByRole('checkbox').check({ timeout: 300 }))).toMatch(/still unchecked/)
  expect(await failureOf(page.getByText('A').check())).toMatch(/^WrongElement/)
})

for (const [when, shift] of [
  ['after the aim', 'button.onmousemove = later'],
  ['between press and release', 'button.onmousedown = later'],
]) {
  test(`a click lands although the page shifts ${when}`, async ({ page }) => {
    const body = `<ul></ul><button onclick="this.textContent = 'Clicked'">Next</button><script>
      const button = document.querySelector('button')
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => (document.querySelector('ul').style.height = '100px')
      const later = () => port2.postMessage(0)
      ${shift}</script>`
    await page.goto(show(`${body}<iframe height="400" src="${show(body)}"></iframe>`))
    for (const button of [page.getByRole('button'), page.frameLocator('iframe').getByRole('button')]) {
      await button.click()
      await expect(button).toHaveText('Clicked')
    }
  })
}

test('a button that its own press moves away loses the click, as it does for a person', async ({ page }) => {
  await page.setContent(
    `<button onmousedown="style.marginTop = '100px'" onclick="textContent = 'Clicked'">Next</button>`,
  )
  await page.getByRole('button').click()
  expect(await page.getByRole('button').textContent()).toBe('Next')
})

test('a password stays out of the tree once a button shows it', async ({ page }) => {
  await page.setContent(
    `<input type="password" value="plum-4417"><button onclick="previousSibling.type = 'text'">Show</button>`,
  )
  await page.getByRole('button').click()
  await expect(page.getByRole('textbox')).toHaveAttribute('type', 'text')
  expect(await page.tree()).not.toContain('plum')
})

test('a click waits for an entrance that has yet to begin', async ({ page }) => {
  await page.setContent(`
    <style>@keyframes enter { from { opacity: 0; translate: 0 50px } } .ready { opacity: 0 } .in { animation: enter 0.1s }</style>
    <button id="opener">Open</button> <div id="panel" hidden><button>Save</button></div>
    <script>
      document.querySelector('#opener').onclick = async () => {
        Object.assign(panel, { hidden: false, className: 'ready' })
        for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame)
        panel.className = 'in'
      }
      panel.onclick = () => (document.title = panel.className + panel.getAnimations().length)
    </script>`)
  await page.getByRole('button', { name: 'Open' }).click()
  await page.getByRole('button', { name: 'Save' }).click()
  await expect(page).toHaveTitle('in0')
})

test.for(['', 'defer'])('a click waits for the scripts of a new document: <script %s>', async (defer, { page }) => {
  const listen = `addEventListener('DOMContentLoaded', () => (b.onclick = () => (b.textContent = 'Ordered')))`
  const slow = `<script ${defer} src="${show('', { delay: 300 })}"></script>`
  await page.goto(show(`<button id="b">Order</button><script>${listen}</script>${slow}`), { waitUntil: 'commit' })
  await page.getByRole('button').click()
  expect(await page.getByRole('button').textContent()).toBe('Ordered')
})

test('a document whose script never comes can be used', async ({ page }) => {
  await page.goto(show('<input type="checkbox"><script src="/pages/never"></script>'), { waitUntil: 'commit' })
  await page.getByRole('checkbox').click()
  await expect(page.getByRole('checkbox')).toBeChecked()
})
