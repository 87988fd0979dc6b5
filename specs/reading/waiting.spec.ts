import { expect, test } from 'ridealong'
import { vi } from 'vitest'

test('waitForStable() outlasts changes in a shadow root, an animation and aria-busy', async ({ page }) => {
  await page.setContent(`<div id="host"></div><p id="moving">Moving</p><i id="dot">.</i><script>
    dot.animate({ opacity: [0, 1] }, { duration: 100, iterations: Infinity })
    const root = host.attachShadow({ mode: 'closed' })
    async function begin() {
      for (let n = 0; n < 10; n++) await new Promise((done) => setTimeout(done, 20, (root.textContent = n)))
      await moving.animate({ opacity: [0, 1] }, 400).finished
      moving.ariaBusy = 'true'
      setTimeout(() => Object.assign(moving, { ariaBusy: 'false', textContent: 'Done' }), 400)
    }
  </script>`)
  await page.evaluate('void begin()')
  await page.waitForStable({ timeout: 20_000 })
  expect(await page.locator('#moving').textContent()).toBe('Done')
})

test('waitForStable() waits for a request in flight, unless told to ignore it', async ({ page }) => {
  await page.goto('/reading/workbench.html')
  await page.getByRole('button', { name: 'Ask' }).click()
  await page.waitForStable({ timeout: 20_000 })
  expect(await page.getByRole('status').textContent()).toBe('Answer 42')

  await Promise.all([page.waitForRequest('**/never'), page.evaluate('void fetch("never")')])
  await expect(page.waitForStable({ quiet: 10, timeout: 1000 })).rejects.toThrow(/Still in flight:\n.*never/)
  await page.waitForStable({ quiet: 10, ignore: '**/never' })
})

test('waitForStable() names what keeps changing, and a locator can wait for less', async ({ page }) => {
  await page.setContent(`<p id="clock"></p><main>Still</main>
    <script>setInterval(() => (clock.textContent = performance.now()), 10)</script>`)
  await expect(page.waitForStable({ timeout: 500, quiet: 2000 })).rejects.toThrow(/p#clock\) keeps changing/)
  await page.getByRole('main').waitForStable({ quiet: 50 })
})

const WIDGET = `<div class="g-recaptcha"><iframe src="/reading/recaptcha/api2/anchor?size=normal"></iframe>
  <textarea name="g-recaptcha-response" hidden></textarea></div>`

test('a captcha is named in a failed action, assertion and wait, until it is solved', async ({ page }) => {
  await page.goto('/reading/done.html')
  await page.setContent(WIDGET)
  const brief = { timeout: 50 }
  const named = /captcha: reCAPTCHA\..*\n.*page\.pause\(\)/
  await expect(page.getByText('Welcome').click(brief)).rejects.toThrow(named)
  await expect(expect(page.getByText('Welcome')).toBeVisible(brief)).rejects.toThrow(named)
  await expect(page.waitForURL('**/welcome', brief)).rejects.toThrow(named)
  expect((await page.recon()).captchas).toEqual([{ name: 'reCAPTCHA', solved: false }])

  await page.locator('textarea').evaluate((field: HTMLTextAreaElement) => (field.value = 'solved'))
  await expect(page.getByText('Welcome').click(brief)).rejects.not.toThrow(/captcha:/)
})

test('captchas that ask nothing are not named, and other kinds are', async ({ page }) => {
  await page.goto('/reading/done.html')
  await page.setContent(`<iframe src="/reading/recaptcha/api2/anchor?size=invisible"></iframe>
    <iframe src="/reading/recaptcha/api2/bframe" style="visibility: hidden"></iframe>
    <button class="g-recaptcha">Send</button> <p>An article about captchas</p>`)
  expect((await page.recon()).captchas).toEqual([])

  await page.setContent(`<style>div, img { width: 200px; height: 60px }</style>
    <div class="h-captcha"></div><div class="cf-turnstile"></div><img alt="CAPTCHA" src="data:,">`)
  expect((await page.recon()).captchas.map(({ name }) => name)).toEqual(['hCaptcha', 'Cloudflare Turnstile', 'captcha'])
})

test('pause() does not hang a run in CI', async ({ page, onTestFinished }) => {
  vi.stubEnv('CI', 'true')
  onTestFinished(() => void vi.unstubAllEnvs())
  await expect(page.pause()).rejects.toThrow('waits for a person, and CI has none')
})
