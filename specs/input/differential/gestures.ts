import type { Page } from 'ridealong'

/** A page's markup, then what is done to it: `click #a`, `click #a @5,5`, `press Shift+Tab`, `type hello`. */
export type Case = [html: string, ...gestures: string[]]
export type Cases = Record<string, Case>

export async function perform(page: Page, gesture: string, input: 'synthetic' | 'debugger') {
  const [, verb = '', rest = '', x, y] = /^(\w+) ?(.*?)(?: @(-?\d+),(-?\d+))?$/s.exec(gesture)!
  const position = x === undefined ? undefined : { x: Number(x), y: Number(y) }
  const aim = { input, position, force: true }
  const [first = '', second = ''] = rest.split(/ (.*)/s)
  const button = (rest || 'left') as 'left' | 'right' | 'middle'
  const verbs: Record<string, () => Promise<unknown>> = {
    click: () => page.locator(rest).click(aim),
    dblclick: () => page.locator(rest).dblclick(aim),
    tripleclick: () => page.locator(rest).click({ ...aim, clickCount: 3 }),
    rightclick: () => page.locator(rest).click({ ...aim, button: 'right' }),
    middleclick: () => page.locator(rest).click({ ...aim, button: 'middle' }),
    shiftclick: () => page.locator(rest).click({ ...aim, modifiers: ['Shift'] }),
    modclick: () => page.locator(rest).click({ ...aim, modifiers: ['ControlOrMeta'] }),
    hover: () => page.locator(rest).hover(aim),
    focus: () => page.locator(rest).focus(),
    fill: () => page.locator(first).fill(second, { input }),
    move: () => page.mouse.move(Number(first), Number(second), { input }),
    down: () => page.mouse.down({ input, button }),
    up: () => page.mouse.up({ input, button }),
    wheel: () => page.mouse.wheel(Number(first), Number(second), { input }),
    type: () => page.keyboard.type(rest, { input }),
    insert: () => page.keyboard.insertText(rest, { input }),
    keydown: () => page.keyboard.down(rest, { input }),
    keyup: () => page.keyboard.up(rest, { input }),
    frame: () => page.evaluate('settle(2)'),
    press: async () => {
      for (const chord of rest.split(' ')) await page.keyboard.press(chord.replace('Mod', 'ControlOrMeta'), { input })
    },
  }
  await verbs[verb]!()
}
