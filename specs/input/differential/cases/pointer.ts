import type { Cases } from '../gestures.ts'

const boxes = '<div id=outer class=pad><div id=a class=box></div><div id=b class=box></div></div>'
const cancelling = (type: string) => `<input id=first><button id=a on${type}="event.preventDefault()">A</button>`
const capturing = (more = '') =>
  `<div id=a class=box onpointerdown="this.setPointerCapture(event.pointerId); note(this.hasPointerCapture(1))" ${more}></div><div id=b class=box></div>`
const shadow = (inner: string, light = '', options = '') =>
  `<div id=host><template shadowrootmode=open ${options}>${inner}</template>${light}</div>`

export const pointer: Cases = {
  'click a button': ['<button id=a>A</button>', 'click #a'],
  'click a plain box': [boxes, 'click #a'],
  'click at a position': [boxes, 'click #a @3,7'],
  'click twice, apart': [boxes, 'click #a', 'click #b'],
  'double click': ['<button id=a>A</button>', 'dblclick #a'],
  'triple click': ['<button id=a>A</button>', 'tripleclick #a'],
  'right click': ['<button id=a>A</button>', 'rightclick #a'],
  'middle click': ['<button id=a>A</button>', 'middleclick #a'],
  'click with Shift': ['<button id=a>A</button>', 'shiftclick #a'],
  'click with the shortcut key': ['<button id=a>A</button>', 'modclick #a'],
  'click while Alt is held': ['<button id=a>A</button>', 'keydown Alt', 'click #a', 'keyup Alt'],
  'click a child of a button': ['<button id=a><b id=b>bold</b></button>', 'click #b'],
  'hover into, across and out': [boxes, 'hover #a', 'hover #b', 'hover #outer @2,2', 'move 600 400'],
  'move within one element': [boxes, 'hover #a @5,5', 'hover #a @9,12'],
  'a fractional point': [boxes, 'move 30.5 30.75', 'down', 'up'],
  'down on one and up on its sibling': [boxes, 'hover #a', 'down', 'hover #b', 'up'],
  'down on a child and up on its parent': [boxes, 'hover #a', 'down', 'hover #outer @2,2', 'up'],
  ':active while the button is down': [boxes, 'hover #a', 'down'],
  'two buttons at once': [boxes, 'hover #a', 'down', 'down middle', 'up middle', 'up'],
  'up without down': [boxes, 'hover #a', 'up'],
  'cancelled pointerdown': [cancelling('pointerdown'), 'click #first', 'click #a'],
  'cancelled pointerdown, then a move': [
    cancelling('pointerdown'),
    'hover #a',
    'down',
    'hover #a @3,3',
    'up',
    'hover #a',
  ],
  'cancelled mousedown': [cancelling('mousedown'), 'click #first', 'click #a'],
  'cancelled mouseup': [cancelling('mouseup'), 'click #a'],
  'a disabled button': ['<input id=first><button id=a disabled>A</button>', 'click #first', 'click #a'],
  'a child of a disabled button': ['<button id=a disabled><b id=b>bold</b></button>', 'click #b'],
  'a disabled fieldset': ['<fieldset id=set disabled><input id=a></fieldset>', 'click #a', 'type x'],
  'pointer-events: none': [
    '<div id=a class=pad><div id=b class=box style="pointer-events:none"></div></div>',
    'click #b',
  ],
  'an inert subtree': ['<div id=a class=pad><div inert><button id=b>B</button></div></div>', 'click #b'],
  'removed on mousedown': [
    '<div id=a class=pad style="height:60px"><div id=b class=box onmousedown="this.remove()"></div></div>',
    'hover #b',
    'down',
    'frame',
    'up',
  ],
  'removed on pointerdown': [
    '<div id=a class=pad style="height:60px"><div id=b class=box onpointerdown="this.remove()"></div></div>',
    'hover #b',
    'down',
    'frame',
    'up',
  ],
  'removed on pointerup': [
    '<div id=a class=pad style="height:60px"><div id=b class=box onpointerup="this.remove()"></div></div>',
    'click #b',
  ],
  'removed on click': [
    '<div id=a class=pad style="height:60px"><div id=b class=box onclick="this.remove()"></div></div>',
    'click #b',
  ],
  'covered on click': [
    '<div id=a class=box onclick="b.hidden=false"></div><div id=b hidden style="position:fixed;inset:0 50% 50% 0"></div>',
    'click #a',
  ],
  'capture follows the pointer out': [capturing(), 'hover #a', 'down', 'hover #b', 'up', 'hover #b @3,3'],
  'capture in a plain click': [capturing(), 'click #a'],
  'capture released midway': [
    capturing('onpointermove="this.releasePointerCapture(1)"'),
    'hover #a',
    'down',
    'hover #b',
    'hover #b @3,3',
    'up',
  ],
  'capture by an ancestor': [
    '<div id=a class=pad onpointerdown="this.setPointerCapture(1)"><div id=b class=box></div></div>',
    'click #b',
  ],
  'capture without a button': [
    '<div id=a class=box onpointermove="this.setPointerCapture(1); note(this.hasPointerCapture(1))"></div>',
    'hover #a',
  ],
  'an SVG shape': ['<svg id=a width=80 height=80><circle id=b cx=40 cy=40 r=30 tabindex=0 /></svg>', 'click #b'],
  'a button in a shadow root': [shadow('<button id=a>A</button>'), 'click #a'],
  'text slotted into a button': [shadow('<button id=a><slot id=s></slot></button>', 'Label'), 'click #a'],
  'an element slotted into a button': [
    shadow('<button id=a><slot id=s></slot></button>', '<b id=b>Label</b>'),
    'click #b',
  ],
  'a host that delegates focus': [shadow('<p id=a>Name</p><input id=b>', '', 'shadowrootdelegatesfocus'), 'click #a'],
  'wheel over a scroller': ['<div id=a class=scroller><div id=b class=tall></div></div>', 'hover #a', 'wheel 0 120'],
  'wheel sideways': [
    '<div id=a class=scroller><div id=b class=box style="width:900px"></div></div>',
    'hover #a @9,9',
    'wheel 70 0',
  ],
  'wheel over the page': ['<div id=a class=tall></div>', 'move 40 40', 'wheel 0 200'],
  'cancelled wheel': [
    '<div id=a class=scroller onwheel="event.preventDefault()"><div id=b class=tall></div></div>',
    'hover #a',
    'wheel 0 120',
  ],
  'wheel over hidden overflow': [
    '<div id=a class=scroller style="overflow:hidden"><div id=b class=tall></div></div>',
    'hover #a',
    'wheel 0 120',
  ],
}
