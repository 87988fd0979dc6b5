import { REDACTED } from '../../core/secrets/redactor.ts'
/** The statement for each kind of action. */
import type { RecordedAction, RecordedFile } from '../../shared/protocol/recording.ts'
import { quote } from '../../shared/text-pattern.ts'
import type { Point } from '../../shared/tree/node.ts'
import type { SpecStep } from '../steps/step.ts'
import { callSource, listSource, objectSource, templateSource, textSource } from './literals.ts'
import type { Script } from './script.ts'
import { pickedTree } from './tree-assertions.ts'
import { urlSource } from './url-assertions.ts'

const NAVIGATIONS = { reload: 'reload', back: 'goBack', forward: 'goForward', close: 'close' }

function pointSource(point: Point | undefined): string | undefined {
  return point && objectSource({ x: Math.round(point.x), y: Math.round(point.y) })
}

function fileSource({ name, text, base64 }: RecordedFile, script: Script): string {
  if (text !== undefined) return script.addFile(name, Buffer.from(text))
  if (base64 !== undefined) return script.addFile(name, Buffer.from(base64, 'base64'))
  script.warn(`${name} is not in the recording. Put it into the folder of files beside the spec.`)
  return script.path(name)
}

function assertion(action: Extract<RecordedAction, { do: 'assert' }>, script: Script): string {
  const keep = script.typed
  switch (action.that) {
    case 'visible':
      return 'toBeVisible()'
    case 'hidden':
      return 'toBeHidden()'
    case 'count':
      return `toHaveCount(${action.count})`
    case 'text':
      // Whoever picks a text with a small number in it means that number.
      return callSource('toHaveText', textSource(action.text, { keep, keepShortNumbers: true }))
    case 'value':
      return callSource('toHaveValue', textSource(action.text, { keep, keepShortNumbers: true }))
    case 'tree':
      return callSource('toMatchTree', templateSource(pickedTree(action.tree, keep)))
    case 'screenshot':
      return callSource('toMatchScreenshot', quote(script.fresh('picture')))
  }
}

function onElement(action: RecordedAction, step: SpecStep, script: Script): string | undefined {
  switch (action.do) {
    case 'click':
    case 'dblclick': {
      const { button, modifiers, position } = action
      const options = {
        button: button && quote(button),
        modifiers: modifiers && listSource(modifiers),
        position: pointSource(position),
      }
      return callSource(action.do, objectSource(options))
    }
    case 'hover':
    case 'focus':
      return `${action.do}()`
    case 'submit':
      return 'evaluate((field) => field.form.requestSubmit())'
    case 'dispatch': {
      const init = JSON.stringify(action.init)
      return callSource('dispatchEvent', quote(action.event), init === '{}' ? undefined : init)
    }
    case 'check':
      return action.checked ? 'check()' : 'uncheck()'
    case 'fill':
      return callSource(step.byKeys ? 'pressSequentially' : 'fill', script.entered(action))
    case 'type':
      return callSource('pressSequentially', script.entered(action))
    case 'press':
      return callSource('press', quote(action.key))
    case 'select':
      return callSource(
        'selectOption',
        action.options.length === 1 ? quote(action.options[0]!) : listSource(action.options),
      )
    case 'upload': {
      const paths = action.files.map((file) => fileSource(file, script))
      return callSource('setInputFiles', paths.length === 1 ? paths[0] : `[${paths.join(', ')}]`)
    }
    case 'drag': {
      const options = {
        sourcePosition: pointSource(action.position),
        targetPosition: pointSource(action.targetPosition),
      }
      return callSource('dragTo', script.locator(step, action.target), objectSource(options))
    }
    case 'scroll':
      if (!action.to) return 'scrollIntoViewIfNeeded()'
      return `evaluate((element) => element.scrollTo(${Math.round(action.to.x)}, ${Math.round(action.to.y)}))`
    default:
      return undefined
  }
}

function onRoot(action: RecordedAction, script: Script): string | undefined {
  switch (action.do) {
    case 'goto':
      if (action.url.includes(REDACTED))
        script.warn('A secret was removed from a URL that the spec opens. Put it back from the environment.')
      return callSource('goto', urlSource(action.url, script.options.baseURL))
    case 'reload':
    case 'back':
    case 'forward':
    case 'close':
      return `${NAVIGATIONS[action.do]}()`
    case 'dismiss':
      return action.accept ? 'dismissOverlays()' : 'dismissOverlays({ accept: false })'
    case 'resize':
      return callSource('setViewportSize', objectSource({ ...action.size }))
    case 'menu':
      return callSource('menu', ...action.path.map(quote))
    case 'press':
      return callSource('keyboard.press', quote(action.key))
    case 'type':
    case 'fill':
      return callSource('keyboard.type', script.entered(action))
    case 'scroll':
      return `evaluate(() => scrollTo(${Math.round(action.to?.x ?? 0)}, ${Math.round(action.to?.y ?? 0)}))`
    default:
      return undefined
  }
}

export function actionSource(step: SpecStep, script: Script): string {
  const { action, query = [] } = step
  const subject = script.locator(step, query)
  if (action.do === 'assert') return `await ${script.use('expect')}(${subject}).${assertion(action, script)}`
  if (action.do === 'select') for (const option of action.options) script.noteTyped(option)
  else if (action.do === 'upload') for (const file of action.files) script.noteTyped(file.name)
  else if ('text' in action) script.noteTyped(action.text)

  const call = query.length > 0 ? onElement(action, step, script) : onRoot(action, script)
  if (call === undefined) return script.warn(`A ${action.do} step is left out, since it is not known what it acted on.`)
  if (query.some((part) => part.by === 'nth' && part.index >= 0)) {
    script.warn(`${subject} goes by position, since nothing else tells that element from its like. A label would.`)
  }
  return `await ${subject}.${call}`
}
