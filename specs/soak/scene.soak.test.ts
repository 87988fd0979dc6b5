import { expect, test } from 'vitest'
import { configWith, createProject, IMPORTS } from '../system/harness/project.ts'

const SECONDS = 15
const MAX_GROWTH_MB = 4

/** What each frame does before it draws fifty moving balls and a counter. */
const LOOPS = {
  clearing: 'g.clearRect(0, 0, 600, 400)',
  'clearing in parts': 'g.clearRect(0, 0, 300, 400); g.clearRect(300, 0, 300, 400)',
  'copying a buffer':
    'b.fillStyle = "white"; b.fillRect(0, 0, 600, 400); b.fillStyle = "red"; for (let i = 0; i < 100; i++) b.fillRect(6 * i, frame % 400, 4, 4); g.drawImage(b.canvas, 0, 0)',
  fading: 'g.fillStyle = "#fff4"; g.fillRect(0, 0, 600, 400)',
}

test('memory stays flat under an animation loop', async () => {
  const project = createProject({
    'vitest.config.ts': configWith(
      `{ browser: 'launch', launchArgs: ['--js-flags=--expose-gc', '--enable-precise-memory-info'] }`,
    ),
    'a.spec.ts': `${IMPORTS}
    test.for(${JSON.stringify(Object.entries(LOOPS))})('%s', { timeout: 300_000 }, async ([name, wipe], { page, scene }) => {
      await page.setContent(\`<canvas width="600" height="400"></canvas><script>
        const g = document.querySelector('canvas').getContext('2d')
        const b = new OffscreenCanvas(600, 400).getContext('2d')
        let frame = 0
        const draw = () => {
          \${wipe}
          g.fillStyle = 'black'
          for (let i = 0; i < 50; i++) g.beginPath(), g.arc((frame * 1.3 + i * 37) % 600, 40 + i * 7, 5, 0, 7), g.fill()
          g.fillText('Frame ' + ++frame, 10, 20)
          requestAnimationFrame(draw)
        }
        draw()
      </script>\`)
      const heapAt = (second) => page.evaluate(\`(async () => {
        while (frame < \${60 * second}) await new Promise(requestAnimationFrame)
        gc()
        return performance.memory.usedJSHeapSize / 2 ** 20
      })()\`)
      const [early, late] = [await heapAt(3), await heapAt(3 + ${SECONDS})]
      console.log(name + ': ' + early.toFixed(1) + ' MB, then ' + late.toFixed(1) + ' MB')
      expect(late - early).toBeLessThan(${MAX_GROWTH_MB})
      await expect(scene.getByText(/^Frame \\d{4}/).last()).toBeVisible()
    })`,
  })
  const { code, output } = await project.vitest()
  console.log(output.match(/^.* MB$/gm)?.join('\n'))
  expect(code, output).toBe(0)
})
