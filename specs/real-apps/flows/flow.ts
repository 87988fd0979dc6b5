import type { Locator, Page } from '@playwright/test'

/** How the app is made to get a flow's last write wrong. The page sends what it always does. */
export interface Fault {
  method: string
  /** Part of its URL, and of its body. */
  url: string
  holding?: string
  /** The app gets the request with the first text replaced by the second. */
  swap?: [string, string]
  /** The app never gets the request, and the page is told this. */
  answer?: { status: number; body?: string; contentType?: string; headers?: Record<string, string> }
}

export interface Flow {
  title: string
  /** From the app's root. */
  start: string
  /** It may give a secret that the app has shown, which no file may then hold. */
  steps(person: Person, page: Page): Promise<string | void>
  fault: Fault
}

/** How long a person takes to look at what a step has done. */
const GLANCE_MS = 450

/** Stands in for a person. Playwright finds the elements, and its input is trusted, so the recorder takes it. */
export function personAt(page: Page) {
  const glance = () => page.waitForTimeout(GLANCE_MS)
  const middleOf = async (element: Locator) => {
    const { x, y, width, height } = (await element.boundingBox())!
    return { x: x + width / 2, y: y + height / 2 }
  }
  const person = {
    async click(element: Locator, options?: Parameters<Locator['click']>[0]) {
      await element.hover({ position: options?.position })
      await element.click(options)
      await glance()
    },
    doubleClick: (element: Locator) => person.click(element, { clickCount: 2 }),
    rightClick: (element: Locator) => person.click(element, { button: 'right' }),
    async type(text: string) {
      await page.keyboard.type(text, { delay: 10 })
      await glance()
    },
    /** Replaces what a field holds. */
    async enter(field: Locator, text: string) {
      await field.click()
      if (await field.inputValue()) await page.keyboard.press('ControlOrMeta+a')
      await person.type(text)
    },
    async press(key: string) {
      await page.keyboard.press(key)
      await glance()
    },
    async drag(from: Locator, to: Locator | { x: number; y: number }) {
      await from.hover()
      const [start, end] = [await middleOf(from), 'x' in to ? to : await middleOf(to)]
      await page.mouse.move(start.x, start.y)
      await page.mouse.down()
      await page.mouse.move(end.x, end.y, { steps: 8 })
      await page.mouse.up()
      await glance()
    },
    async see(element: Locator) {
      await element.first().waitFor()
      await glance()
    },
  }
  return person
}

export type Person = ReturnType<typeof personAt>
