/** What a page in view does. `specs/system/covered.test.ts` runs these again behind a window that covers the screen. */
import { expect, test, type Page } from 'ridealong'
import { elsewhere, isReallyHidden, PATIENT, served } from './pages.ts'

const HEAD = `<script>
  log = []
  frame = () => new Promise(requestAnimationFrame)
  settle = async () => { await frame(); await frame(); await frame() }
  hear = (target, ...types) => types.forEach((type) => target.addEventListener(type, (event) => log.push([type, event.propertyName ?? event.animationName].join(' ').trim())))
  once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }))
</script>`

async function open(page: Page, html: string) {
  await page.goto(served(HEAD + html))
  await expect.poll(() => isReallyHidden(page), PATIENT).toBe(process.env.COVERED === '1')
}
const run = (page: Page, body: string) => page.evaluate(`(async () => { ${body}; return log })()`)

// A throttled page takes a second for each link of a chain, and so would not finish these within the test's time.
test('timers, frames and idle callbacks come in their order, in a frame too', async ({ page, baseURL }) => {
  const chain = `for (let i = 0; i < 50; i++) await new Promise((resolve) => setTimeout(resolve, 2))`
  const inner = served(
    `<script type=module>${chain}; await new Promise(requestAnimationFrame); document.body.append('done')</script>`,
  )
  await open(page, `<iframe src="${elsewhere(baseURL, inner)}"></iframe>`)
  const log = await run(
    page,
    `${chain}
    for (let i = 0; i < 50; i++) await scheduler.postTask(() => scheduler.yield(), { delay: 1 })
    log.push(document.visibilityState, document.hidden)
    clearTimeout(setTimeout(() => log.push('cleared')))
    cancelAnimationFrame(requestAnimationFrame(() => log.push('cancelled')))
    setTimeout((word) => { log.push(word); queueMicrotask(() => log.push('its microtask')) }, 0, 'first')
    setTimeout(() => log.push('second'))
    await new Promise((resolve) => { let n = 0; const id = setInterval(() => ++n === 40 && resolve(clearInterval(id)), 1) })
    const [a, b] = await Promise.all([frame(), frame()])
    log.push(a === b, (await frame()) > a, typeof (await new Promise((resolve) => requestIdleCallback(resolve))).timeRemaining())`,
  )
  expect(log).toEqual(['visible', false, 'first', 'its microtask', 'second', true, true, 'number'])
  await expect(page.frameLocator('iframe').getByText('done')).toBeVisible()
})

test('observers report what changes, once', async ({ page }) => {
  await open(
    page,
    `<div id=pane style="height: 100px; overflow: hidden"><div style="height: 150px"></div>
    <div id=box style="height: 40px; width: 100.5px; padding: 5px; border: 1px solid"></div><div style="height: 500px"></div></div>`,
  )
  const log = await run(
    page,
    `const seen = (name) => ([e]) => log.push([name, e.isIntersecting, Math.round(e.intersectionRatio * 100)].join())
    new IntersectionObserver(seen('view'), { threshold: [0, 1] }).observe(box)
    await settle()
    const near = new IntersectionObserver(seen('near'), { root: pane, rootMargin: '0px 0px 76px' })
    near.observe(box)
    await settle()
    near.disconnect()
    pane.scrollTop = 76; await settle()
    pane.scrollTop = 120; await settle()
    new ResizeObserver(([e]) => log.push([e.contentRect.x, e.contentRect.width, e.borderBoxSize[0].blockSize].join())).observe(box)
    await settle()
    box.style.cssText += 'box-sizing: border-box; scale: 0.5'; await settle()
    box.hidden = true; await settle()`,
  )
  expect(log).toEqual([
    'view,false,0',
    'near,true,50',
    'view,true,50',
    'view,true,100',
    '5,100.5,52',
    '5,88.5,40',
    '0,0,0',
    'view,false,0',
  ])
})

test('transitions and animations run, and fire their events', async ({ page }) => {
  await open(
    page,
    `<style>@keyframes pulse { to { color: red } }</style><p id=box style="transition: opacity 60ms">Box</p><p id=host></p>`,
  )
  const log = await run(
    page,
    `hear(document, 'transitionrun', 'transitionstart', 'transitionend', 'animationstart', 'animationend', 'animationcancel')
    await settle()
    box.style.opacity = 0.5; await once(document, 'transitionend')
    log.push(getComputedStyle(box).opacity)
    box.style.animation = 'pulse 0.01ms'; await once(box, 'animationend')
    box.style.animation = 'none'; await settle()
    box.style.animation = 'pulse 30ms infinite'; await once(box, 'animationiteration')
    box.style.animation = 'none'; await once(document, 'animationcancel')
    const inner = host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('p'))
    const animation = inner.animate({ opacity: [0, 1] }, 40)
    animation.startTime = document.timeline.currentTime
    await Promise.all([animation.finished, once(animation, 'finish')])`,
  )
  expect(log).toEqual([
    'transitionrun opacity',
    'transitionstart opacity',
    'transitionend opacity',
    '0.5',
    'animationstart pulse',
    'animationend pulse',
    'animationstart pulse',
    'animationcancel pulse',
  ])
})

test('a click waits for what slides in', async ({ page }) => {
  await open(
    page,
    `<button id=b style="transition: translate 200ms" onclick="this.textContent = getComputedStyle(this).translate">Go</button>`,
  )
  await run(page, `await settle(); b.style.translate = '300px'`)
  await page.getByRole('button').click()
  await expect(page.getByRole('button')).toHaveText('300px')
})

test('scrolling, smooth or not, fires its events and loads lazy images', async ({ page }) => {
  await open(
    page,
    `<div id=pane style="height: 50px; overflow: auto; scroll-behavior: smooth"><p style="height: 500px"></div>
    <p style="height: 9000px"></p><img id=image loading=lazy width=9 height=9 src="/reach/dot.svg">`,
  )
  const log = await run(
    page,
    `await settle(); log.push(image.complete)
    pane.scrollTop = 100; await Promise.all([once(pane, 'scroll'), once(pane, 'scrollend')])
    log.push(pane.scrollTop)
    image.scrollIntoView({ behavior: 'smooth' })
    await Promise.all([once(window, 'scroll'), once(document, 'scrollend'), once(image, 'load')])
    await image.decode()
    log.push(scrollY > 8000, image.loading)`,
  )
  expect(log).toEqual([false, 100, true, 'lazy'])
})

test('a lazy iframe loads, a dialog is answered and a popup opens', async ({ page }) => {
  const inner = served(`<button onclick="window.open(prompt())">Go</button>`)
  await open(page, `<p style="height: 9000px"></p><iframe loading=lazy src="${inner}"></iframe>`)
  page.on('dialog', (dialog) => dialog.accept(served('<h1>Popup</h1>')))
  const [popup] = await Promise.all([
    page.waitForEvent('popup'),
    page.frameLocator('iframe').getByRole('button').click(),
  ])
  await expect(popup.getByRole('heading')).toBeVisible()
})

test('a dialog element says that it has closed, and a view transition finishes', async ({ page }) => {
  await open(page, '<dialog id=modal></dialog>')
  const log = await run(
    page,
    `hear(modal, 'close'); modal.showModal(); await settle(); modal.close(); await once(modal, 'close'); await settle()
    const transition = document.startViewTransition(() => log.push('updated'))
    await transition.ready; await transition.finished`,
  )
  expect(log).toEqual(['close', 'updated'])
})

test('a new viewport is seen by listeners and media queries', async ({ page }) => {
  await open(
    page,
    `<script>narrow = matchMedia('(width < 700px)'); hear(narrow, 'change'); onresize = () => (document.title = innerWidth)</script>`,
  )
  await page.setViewportSize({ width: 600, height: 500 })
  await expect(page).toHaveTitle('600')
  expect(await run(page, 'await settle()')).toEqual(['change'])
})

test('what content-visibility has skipped is drawn when it is scrolled to', async ({ page }) => {
  const section = (inside: string) =>
    `<section style="content-visibility: auto; contain-intrinsic-size: 900px">${inside}</section>`
  await open(
    page,
    section('<h1>Top</h1>') +
      '<p style="height: 9000px"></p>' +
      section(`<button onclick="this.textContent = 'Done'">Go</button>`),
  )
  await expect(page.getByRole('heading')).toBeVisible()
  await page.locator('button').click()
  await expect(page.getByRole('button')).toHaveText('Done')
})

test('a page that is left is told that it is hidden', async ({ page }) => {
  await open(
    page,
    `<script>document.onvisibilitychange = () => (sessionStorage.told = (sessionStorage.told ?? '') + document.visibilityState)</script>`,
  )
  await page.goto(served(''))
  await expect.poll(() => page.evaluate('sessionStorage.told'), PATIENT).toBe('hidden')
})
