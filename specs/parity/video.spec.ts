import { existsSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test, type Browser } from 'ridealong'

/** Plays the file, and gives its size and the colours that fill it in turn. A covered page would not load it. */
async function watch(browser: Browser, path: string) {
  const page = await browser.newPage()
  await page.goto('/input/')
  return page.evaluate(
    async (base64) => {
      const video = Object.assign(document.createElement('video'), { src: `data:video/webm;base64,${base64}` })
      await new Promise((resolve, reject) => Object.assign(video, { onloadeddata: resolve, onerror: reject }))
      const pen = new OffscreenCanvas(1, 1).getContext('2d')!
      const colours = new Set<string>()
      for (let part = 0; part <= 20; part++) {
        await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime: (video.duration * part) / 20 }))
        pen.drawImage(video, 100, 100, 1, 1, 0, 0, 1, 1)
        const [red, green, blue] = pen.getImageData(0, 0, 1, 1).data
        if (green! < 60) colours.add(red! > 200 ? 'red' : blue! > 200 ? 'blue' : 'other')
      }
      return { size: [video.videoWidth, video.videoHeight], colours: [...colours] }
    },
    readFileSync(path, 'base64'),
  )
}

const RED = '<body style="background: red"><button onclick="document.body.style.background = `blue`">Turn</button>'

// Playwright needs a build of ffmpeg of its own for this, which is not installed.
test.skip(process.env.PARITY_BROWSER !== undefined)

test('a context films each page, up to its last step', async ({ browser, page }, testInfo) => {
  const dir = testInfo.outputPath('videos')
  const context = await browser.newContext({ recordVideo: { dir, size: { width: 320, height: 180 } } })
  const filmed = await context.newPage()
  await filmed.setContent(RED)
  // It has to last, to be found in the video.
  await filmed.waitForTimeout(1000)
  await filmed.getByRole('button').click()
  const video = filmed.video()!
  const saving = video.saveAs(testInfo.outputPath('copy.webm'))
  await context.close()
  await saving
  expect(dirname(await video.path())).toBe(dir)
  await video.delete()
  expect(existsSync(await video.path())).toBe(false)
  expect(page.video()).toBeNull()
  expect(await watch(browser, testInfo.outputPath('copy.webm'))).toEqual({ size: [320, 180], colours: ['red', 'blue'] })
})

test.describe(() => {
  // Playwright takes this option only at the top of a file.
  if (process.env.PARITY_BROWSER === undefined) test.use({ video: 'on' })

  test("the option films the test's own page, in a covered window too", async ({ page, browser }) => {
    await page.setContent(RED)
    await page.waitForTimeout(1000)
    await page.getByRole('button').click()
    await page.close()
    expect(await watch(browser, await page.video()!.path())).toEqual({ size: [800, 450], colours: ['red', 'blue'] })
  })
})
