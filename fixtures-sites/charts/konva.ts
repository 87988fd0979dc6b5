import Konva from 'konva'

const say = (text: string): void => void (document.querySelector('[role=status]')!.textContent = text)
const stage = new Konva.Stage({ container: 'holder', width: 600, height: 320 })
const [back, front] = [new Konva.Layer(), new Konva.Layer()]
stage.add(back, front)

function card(layer: Konva.Layer, text: string, fill: string, config: Konva.GroupConfig): Konva.Group {
  const group = new Konva.Group(config)
  group.add(new Konva.Rect({ width: 120, height: 60, fill, stroke: 'black', cornerRadius: 8 }))
  group.add(new Konva.Text({ text, width: 120, height: 60, align: 'center', verticalAlign: 'middle', fontSize: 16 }))
  group.on('click', () => say(`clicked ${text}`)).on('dblclick', () => say(`opened ${text}`))
  layer.add(group)
  return group
}

const bin = card(back, 'Bin', '#dddddd', { x: 440, y: 220 })
card(back, 'Tilted', '#ffcc00', { x: 300, y: 30, rotation: 30 }).cache()
const note = card(front, 'Note', '#99ddff', { x: 30, y: 30, draggable: true })
note.on('dragend', () => Konva.Util.haveIntersection(note.getClientRect(), bin.getClientRect()) && note.destroy())
front.add(new Konva.Text({ x: 30, y: 280, text: 'Spaced out title', letterSpacing: 3, fontSize: 14 }))
front.add(
  new Konva.Star({ x: 200, y: 200, numPoints: 5, innerRadius: 15, outerRadius: 40, fill: 'purple' }).on('click', () =>
    say('star'),
  ),
)
