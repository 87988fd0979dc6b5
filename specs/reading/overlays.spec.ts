import { expect, test } from 'ridealong'

/** Each button removes its overlay and writes its own label into the title. */
const PAGE = `<main><h1>News</h1><p style="height: 100vh">Text</p></main><script>
  addEventListener('click', (event) => {
    const [button] = event.composedPath()
    if (button.localName !== 'button') return
    document.title += button.textContent
    event.target.closest('.over')?.remove()
  })
</script>`

const buttons = (labels: string[]) => labels.map((label) => `<button>${label}</button>`).join(' ')
const banner = (text: string, ...labels: string[]) =>
  `<div class="over" style="position: fixed; inset: auto 0 0; background: white"><p>${text}</p>${buttons(labels)}</div>`

test('declines in seven languages', async ({ page }) => {
  const banners = [
    ['We use cookies.', 'Accept all', 'Only necessary'],
    ['Vi bruker informasjonskapsler.', 'Godta alle', 'Avslå alle'],
    ['Wir verwenden Cookies.', 'Alle akzeptieren', 'Ablehnen'],
    ['Nous utilisons des cookies.', 'Tout accepter', 'Continuer sans accepter'],
    ['Usamos cookies.', 'Aceptar', 'Rechazar'],
    ['Questo sito utilizza i cookie.', 'Accetta', 'Rifiuta'],
    ['Utilizamos cookies.', 'Aceitar', 'Rejeitar'],
  ]
  await page.setContent(PAGE + banners.map(([text, ...labels]) => banner(text, ...labels)).join(''))
  const { dismissed, remaining } = await page.dismissOverlays()
  expect(dismissed.map(({ outcome, by }) => [outcome, by])).toEqual(
    banners.map(([, , no]) => ['declined', no]).reverse(),
  )
  expect(remaining).toEqual([])
})

test.for(['', '?settings'])('declines a real consent manager at %s', async (search, { page }) => {
  await page.goto(`/reading/consent.html${search}`)
  await expect(page.getByRole('dialog', { name: 'We use cookies' })).toBeVisible()
  expect(await page.dismissOverlays()).toMatchObject({ dismissed: [{ outcome: 'declined' }], remaining: [] })
  await expect(page.getByRole('status')).toHaveText('necessary')
  await page.getByRole('button', { name: 'Read on' }).click()
})

test('declines in a frame of another origin, and in a shadow root', async ({ page }) => {
  await page.goto('/reading/done.html')
  const source = new URL('consent-frame.html', page.url().replace('127.0.0.1', 'localhost')).href
  await page.setContent(`${PAGE}
    <div class="over"><template shadowrootmode="open">${banner('We use cookies', 'OK', 'Deny')}</template></div>
    <iframe id="frame" src="${source}" style="position: fixed; top: 0; width: 600px; background: white"></iframe>
    <script>onmessage = ({ data }) => { document.title += data; frame.remove() }</script>`)
  expect((await page.dismissOverlays()).dismissed.map(({ by }) => by).sort()).toEqual(['Alle ablehnen', 'Deny'])
  expect(await page.title()).toContain('refused')
})

test('accepts only when nothing else is on offer, and not even then if told so', async ({ page }) => {
  await page.setContent(PAGE + banner('This site uses cookies.', 'Reject and subscribe', 'Accept'))
  expect(await page.dismissOverlays({ accept: false })).toMatchObject({
    dismissed: [],
    remaining: [{ kind: 'consent' }],
  })
  expect(await page.dismissOverlays()).toMatchObject({ dismissed: [{ outcome: 'accepted', by: 'Accept' }] })
})

test('closes other dialogs by their button or Escape, and answers no question', async ({ page }) => {
  await page.setContent(`${PAGE}
    <div class="over" style="position: fixed; inset: 0; background: #0008"><h2>Newsletter</h2>${buttons(['Subscribe', 'No thanks'])}</div>
    <dialog id="invite" aria-label="Invitation">${buttons(['Decline', 'OK', 'Close account'])}</dialog>
    <script>invite.showModal()</script>`)
  expect((await page.recon()).overlays.map(({ name }) => name)).toEqual(['Invitation', 'Newsletter'])
  expect((await page.dismissOverlays()).dismissed.map(({ by }) => by)).toEqual(['Escape', 'No thanks'])
  expect(await page.title()).toBe('No thanks')
})

test("leaves the app's own fixed parts, and reports a dialog that stays", async ({ page }) => {
  await page.setContent(`<script>onclick = () => (document.title = 'clicked')</script>
    <div style="position: fixed; inset: 0; background: white">
      <header style="position: fixed; top: 0">Chocolate cookies <button>OK</button></header>
      <p style="margin-top: 80px">Issue 12 <button>Close</button></p>
    </div>`)
  expect(await page.dismissOverlays()).toEqual({ dismissed: [], remaining: [] })
  expect(await page.title()).toBe('')

  await page.setContent('<div role="dialog" aria-label="Stuck"><button>Close</button></div>')
  expect(await page.dismissOverlays()).toEqual({ dismissed: [], remaining: [{ kind: 'dialog', name: 'Stuck' }] })
})
