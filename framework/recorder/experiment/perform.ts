/** Does what the statement for an action does. See `source/actions.ts`. */
import type { Locator } from '../../fixtures/page/locator.ts'
import type { Page } from '../../fixtures/page/page.ts'
import type { RecordedAction } from '../../shared/protocol/recording.ts'
import type { Query } from '../../shared/query.ts'

/** A large app takes longer to load than to answer a click. */
const LOAD = { timeout: 60_000 }

function onPage(page: Page, action: RecordedAction, text: string): Promise<unknown> | undefined {
  switch (action.do) {
    case 'goto':
      return page.goto(action.url, LOAD)
    case 'reload':
      return page.reload(LOAD)
    case 'back':
      return page.goBack(LOAD)
    case 'forward':
      return page.goForward(LOAD)
    case 'close':
      return page.close()
    case 'resize':
      return page.setViewportSize(action.size)
    case 'press':
      return page.keyboard.press(action.key)
    case 'type':
    case 'fill':
      return page.keyboard.type(text)
    case 'scroll':
      return page.evaluate(`scrollTo(${action.to?.x ?? 0}, ${action.to?.y ?? 0})`)
    default:
      return undefined
  }
}

/** `text` is what is typed. A picked assertion changes nothing, and is left to the run of the spec itself. */
export function performOn(
  page: Page,
  element: Locator | undefined,
  action: RecordedAction,
  text: string,
  locate: (query: Query) => Locator,
): Promise<unknown> | undefined {
  if (!element) return onPage(page, action, text)
  switch (action.do) {
    case 'click':
    case 'dblclick':
      return element[action.do]({ button: action.button, modifiers: action.modifiers, position: action.position })
    case 'hover':
    case 'focus':
      return element[action.do]()
    case 'check':
      return element.setChecked(action.checked)
    case 'fill':
      return element.fill(text)
    case 'type':
      return element.pressSequentially(text)
    case 'press':
      return element.press(action.key)
    case 'select':
      return element.selectOption(action.options)
    case 'upload':
      return element.setInputFiles(
        action.files.map(({ name, mimeType, text: content, base64 = '' }) => ({
          name,
          mimeType,
          buffer: content === undefined ? Buffer.from(base64, 'base64') : Buffer.from(content),
        })),
      )
    case 'drag':
      return element.dragTo(locate(action.target), {
        sourcePosition: action.position,
        targetPosition: action.targetPosition,
      })
    case 'scroll':
      if (!action.to) return element.scrollIntoViewIfNeeded()
      return element.evaluate((it: { scrollTo(x: number, y: number): void }, { x, y }) => it.scrollTo(x, y), action.to)
    default:
      return undefined
  }
}
