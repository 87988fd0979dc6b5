import { execFileSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { findXvfb, SCREEN, startXvfb } from './display.ts'
import { isProgram, onPath } from './find.ts'

test.runIf(findXvfb() && onPath('xdotool').some(isProgram))(
  "a display's pointer is out of every page's way",
  async () => {
    const display = (await startXvfb())!
    onTestFinished(() => display.close())
    const place = execFileSync('xdotool', ['getmouselocation'], { env: { ...process.env, ...display.env } })
    expect(String(place)).toContain(`x:${SCREEN.width - 1} y:${SCREEN.height - 1} `)
  },
)
