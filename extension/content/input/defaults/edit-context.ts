/** An editor such as Monaco takes its text through an EditContext, and draws it itself: https://w3c.github.io/edit-context/ */
import type { EditContext } from '../controls.ts'
import { fire } from '../dispatch/fire.ts'
import type { Edit } from './edit.ts'

declare const TextUpdateEvent: new (type: string, init: object) => Event

/** Where a deletion from `caret` ends. */
function reachedFrom(text: string, caret: number, [direction, granularity]: NonNullable<Edit['reach']>): number {
  const isWord = granularity === 'word'
  const segments = [...new Intl.Segmenter(undefined, { granularity: isWord ? 'word' : 'grapheme' }).segment(text)]
  const parts = segments.filter(({ segment }) => !isWord || segment.trim())
  if (direction === 'backward') return parts.findLast(({ index }) => index < caret)?.index ?? 0
  return parts.map(({ index, segment }) => index + segment.length).find((end) => end > caret) ?? text.length
}

/** Only typed text and deletions change it. A line break or a paste is the page's to make, from `beforeinput`. */
export async function updateContext(context: EditContext, { inputType, data, reach }: Edit): Promise<void> {
  const deletes = reach && reach[1] !== 'lineboundary'
  if (inputType !== 'insertText' && !deletes) return
  const { selectionStart: anchor, selectionEnd: caret } = context
  const other = deletes && anchor === caret ? reachedFrom(context.text, caret, reach) : anchor
  const [start, end, text] = [Math.min(other, caret), Math.max(other, caret), data ?? '']
  const after = start + text.length
  context.updateText(start, end, text)
  context.updateSelection(after, after)
  const update = { updateRangeStart: start, updateRangeEnd: end, text, selectionStart: after, selectionEnd: after }
  await fire(context, new TextUpdateEvent('textupdate', update))
}
