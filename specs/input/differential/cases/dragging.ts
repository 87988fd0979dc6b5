import type { Cases } from '../gestures.ts'

const scene = (start: string, over: string) =>
  `<div id=a class=box draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'load'); ${start}"></div>
   <div id=b class=box ondragover="${over}" ondrop="event.preventDefault(); note(event.dataTransfer.getData('text/plain'))"></div>`
const accept = 'event.preventDefault()'
const carry = ['hover #a', 'down', 'hover #b @9,9', 'hover #b']

export const dragging: Cases = {
  'drag and drop': [scene('', accept), ...carry, 'up'],
  'a target that does not accept': [scene('', ''), ...carry, 'up'],
  'a cancelled dragstart': [scene(accept, accept), ...carry, 'up'],
  'a move': [scene("event.dataTransfer.effectAllowed = 'move'", accept), ...carry, 'up'],
  'an effect that is not allowed': [
    scene("event.dataTransfer.effectAllowed = 'move'", `${accept}; event.dataTransfer.dropEffect = 'copy'`),
    ...carry,
    'up',
  ],
  'data is hidden until the drop': [
    scene('', `${accept}; note(event.dataTransfer.getData('text/plain'))`),
    ...carry,
    'up',
  ],
  'a drag that leaves its target': [scene('', accept), ...carry, 'move 600 400', 'up'],
  'too short a move to drag': [scene('', accept), 'hover #a @9,9', 'down', 'hover #a @11,10', 'up'],
  'the pointer after a drag': [scene('', accept), ...carry, 'up', 'click #a'],
}
