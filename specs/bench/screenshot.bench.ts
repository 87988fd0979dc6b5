/** Screenshots and `scene`, in a launched browser. */
import { cleanUp, startSites } from '../system/harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'
import { median, rounded } from './figures.ts'

const SPEC = `${IMPORTS}
import { setTimeout } from 'node:timers/promises'

async function measure(label, runs, work, before) {
  const times = []
  for (let run = 0; run < runs; run++) {
    await before?.()
    const start = performance.now()
    await work()
    times.push(performance.now() - start)
  }
  console.log('FIGURE ' + JSON.stringify([label, times]))
}

const CIRCLES = \`(() => {
  const g = document.querySelector('canvas').getContext('2d')
  g.clearRect(0, 0, 800, 600)
  for (let i = 0; i < 2000; i++) g.beginPath(), g.arc((i * 37) % 800, (i * 11) % 600, 3, 0, 7), g.fill()
})()\`
const drawCircles = async (page, label) => {
  await page.setContent('<canvas width="800" height="600"></canvas>')
  await measure('draw 2000 circles, ' + label, 20, () => page.evaluate(CIRCLES))
}

test('screenshots', async ({ page }) => {
  await page.goto('/shop/')
  await measure('screenshot, with the quota free', 8, () => page.screenshot(), () => setTimeout(600))
  await measure('ten screenshots back to back', 1, async () => {
    for (let count = 0; count < 10; count++) await page.screenshot()
  })
  await measure("screenshot with mode: 'dom'", 8, () => page.screenshot({ mode: 'dom' }))
  await drawCircles(page, 'without scene')
})

test('scene', async ({ page, scene }) => {
  await page.goto('/charts/chartjs.html')
  await measure('scene: assert a label of a chart', 30, () => expect(scene.getByText('December')).toBeVisible())
  await measure('scene: click a label of a chart', 15, () => scene.getByText('December').click())
  await drawCircles(page, 'with scene')
})`

try {
  const { url } = await startSites()
  const config = configWith(`{ baseURL: '${url}', browser: 'launch' }`, '{ testTimeout: 300_000 }')
  const { code, output } = await createProject({ 'vitest.config.ts': config, 'a.spec.ts': SPEC }).vitest()
  if (code !== 0) throw new Error(`The run failed:\n${output}`)
  for (const [, figure = ''] of output.matchAll(/^FIGURE (.*)$/gm)) {
    const [label, times] = JSON.parse(figure) as [string, number[]]
    console.log(`${label.padEnd(40)} median ${rounded(median(times))} ms`)
  }
} finally {
  await cleanUp()
}
