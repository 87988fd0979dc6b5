import { expect, type Page } from 'ridealong'
import { test, type Site } from './own-site.ts'

async function askWorker(page: Page, site: Site) {
  site.serve('/track', 'real')
  const script = `onconnect = ({ ports: [port] }) => fetch('/track', { method: 'POST', body: 'seen' }).then((answer) => answer.text()).then((text) => port.postMessage(text))`
  site.serve('/worker.js', script, { 'content-type': 'text/javascript' })
  await page.goto(
    site.serve(
      '/',
      `<script>new SharedWorker('/worker.js').port.onmessage = ({ data }) => (document.title = data)</script>`,
    ),
  )
  await expect(page).toHaveTitle('real')
}

// Playwright has no `net`, and does not report these requests.
if (process.env.PARITY_BROWSER === undefined) {
  test("a shared worker's request is in the log, once", async ({ page, net, site }) => {
    await askWorker(page, site)
    await expect(net).toHaveRequest(
      { method: 'POST', url: '/track', body: 'seen', status: 200 },
      { times: 1, quiet: 30 },
    )
    await expect(expect(net).not.toHaveRequest('/track')).rejects.toThrow('/track')
  })
}
