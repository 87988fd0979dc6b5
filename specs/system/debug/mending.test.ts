import { expect, test } from 'vitest'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { eventually } from '../harness/processes.ts'
import { configWith, IMPORTS } from '../harness/project.ts'
import { openDebugDesk } from './debug-desk.ts'

const PAGE = `<!doctype html><meta charset="utf-8"><title>Tea</title>
<form aria-label="Delivery"><label>Town <input></label></form>
<form aria-label="Billing"><label>Town <input id="billing"></label></form>
<nav><a href="#a">Green teas</a> <a href="#b">Kettles</a></nav>
<button>Add</button> <button>Add all</button>
<iframe title="Pay" srcdoc="<button>Pay now</button>"></iframe>
<p data-testid="total-price">4.50</p>`

/** Each locator is wrong in another way, until `pick` chooses the second of each pair. */
const specWith = (pick: (wrong: string, right: string) => string) => `${IMPORTS}
test('orders', async ({ page }) => {
  const form = page.getByRole('form', { name: '${pick('Invoice', 'Billing')}' })
  const open = (name: string) => page.getByRole('link', { name }).click()
  await page.goto('/', { timeout: 0 })
  await form.getByLabel('Town').fill('Uji')
  await expect(form.getByLabel('Town')).toHaveValue('Uji')
  await open('${pick('Green leaves', 'Green teas')}')
  await open('Kettles')
  await page.getByRole('button', { name: '${pick('Add', 'Add all')}' }).click()
  await page.frameLocator('iframe').${pick("locator('#pay')", "getByRole('button', { name: 'Pay now' })")}.click()
  await expect(page.getByTestId('${pick('total', 'total-price')}')).toHaveText('4.50')
})
`

test.runIf(HAS_DESKTOP)(
  'a container, an argument, an ambiguity, a frame and an assertion are each mended',
  async () => {
    const { project, page, cli, shows, press } = await openDebugDesk({
      'vitest.config.ts': configWith(`{ site: 'site', timeout: 1000, viewport: { width: 900, height: 600 } }`),
      'site/index.html': PAGE,
      'order.spec.ts': specWith((wrong) => wrong),
    })
    const run = cli(['debug', '--run'])
    const approve = async (text: string) => {
      await shows('.diff .added', text)
      await press('Write the change')
    }
    const pointAt = async (failed: string, selector: string) => {
      await shows('.problem', failed)
      await press('Point at the element')
      const inFrame = selector === 'iframe'
      const document = inFrame ? 'frames[0].document' : 'document'
      await eventually(async () => {
        await page.hover('nav')
        await page.hover(selector, ...(inFrame ? [0.1, 0.13] : []))
        expect(await page.evaluate(`${document}.querySelector('ridealong-marks') !== null`)).toBe(true)
      })
      await page.xdotool('click', '1')
    }

    await pointAt('Invoice', '#billing')
    await approve('Billing')
    await press('link "Green teas"')
    await approve('Green teas')
    await shows('.problem', 'AmbiguousLocator')
    await press('button "Add all"')
    await approve('Add all')
    await pointAt('#pay', 'iframe')
    await approve('Pay now')
    await press('paragraph "4.50"')
    await approve('total-price')
    expect(await run.ended).toMatchObject({ code: 0, output: expect.stringContaining('1 passed') })
    expect(project.read('order.spec.ts')).toBe(specWith((_wrong, right) => right))
  },
)
