import fc from 'fast-check'
import type { Case, Cases } from './gestures.ts'

// The two outer buttons keep Tab in the page. Real input would carry it on into the browser's own controls.
const FORM = `<button onfocus="last.focus()">Start</button><form id=f onsubmit="event.preventDefault()">
  <input id=text value="one two"><textarea id=area rows=12>first\nsecond line</textarea>
  <div id=rich contenteditable><p id=p>some <b id=bold>rich</b> text</p></div>
  <input id=box type=checkbox><input id=r1 type=radio name=r><input id=r2 type=radio name=r>
  <input id=range type=range max=10><select id=list size=3><option id=o1>u<option id=o2>v<option id=o3>w</select>
  <button id=last>Go</button></form><button onfocus="text.focus()">End</button>`

const KEYS = `a b Z 1 . Space Space Enter Shift+Enter Tab Tab Shift+Tab Backspace Delete Escape Home End ArrowLeft
  ArrowRight ArrowUp ArrowDown Shift+ArrowLeft Shift+ArrowRight Shift+Home Shift+End Control+ArrowLeft
  Control+Shift+ArrowRight Control+Backspace Control+Delete`.split(/\s+/)

const BOARD = `<div id=outer class=pad tabindex=0><div id=inner class=box onpointerdown="this.setPointerCapture(1)"></div></div>
  <p id=words>plain <b id=bold>words</b> to select, and more</p>
  <p><input id=text value="one two three"><button id=go>Go on with it</button><button id=off disabled>Not this one</button></p>
  <p><label id=label><input id=box type=checkbox>A long label</label></p>
  <div id=rich contenteditable>some rich text here</div>`

const PLACES = ['#inner', '#words', '#text', '#go', '#off', '#label', '#rich']

function named(kind: string, seed: number, cases: Case[]): Cases {
  return Object.fromEntries(cases.map((played, n) => [`${kind} ${seed}.${n}: ${played.slice(1).join(', ')}`, played]))
}

export function randomKeys(seed: number, numRuns: number): Cases {
  const start = fc.constantFrom('#text', '#area', '#rich', '#box', '#range')
  const keys = fc.array(fc.constantFrom(...KEYS), { minLength: 16, maxLength: 16 })
  const runs = fc.sample(fc.tuple(start, keys), { seed, numRuns, unbiased: true })
  return named(
    'keys',
    seed,
    runs.map(([first, rest]) => [FORM, `focus ${first}`, `press ${rest.join(' ')}`]),
  )
}

export function randomPointer(seed: number, numRuns: number): Cases {
  const place = fc
    .tuple(fc.constantFrom(...PLACES), fc.integer({ min: 1, max: 70 }), fc.integer({ min: 2, max: 13 }))
    .map(([id, x, y]) => `${id} @${x},${y}`)
  const verb = fc.constantFrom('hover', 'click', 'click', 'dblclick', 'modclick', 'rightclick')
  const gesture = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(verb, place).map((words) => [words.join(' ')]) },
    // The first click drops the selection, which a drag would otherwise pick up.
    {
      weight: 1,
      arbitrary: fc
        .tuple(place, place)
        .map(([from, to]) => ['click #words @280,5', `hover ${from}`, 'down', `hover ${to}`, 'up']),
    },
  )
  const runs = fc.sample(fc.array(gesture, { minLength: 4, maxLength: 4 }), { seed, numRuns, unbiased: true })
  return named(
    'pointer',
    seed,
    runs.map((gestures) => [BOARD, ...gestures.flat()]),
  )
}
