/** A `Path2D` cannot be read, so its building is followed. */
import { IDENTITY, matrixOf } from '../../../framework/shared/tree/matrix.ts'
import { wrapMethod } from '../input/wrap.ts'
import { Pen, type Outline } from './outline.ts'

export const PATH_METHODS = [
  'arc',
  'arcTo',
  'bezierCurveTo',
  'closePath',
  'ellipse',
  'lineTo',
  'moveTo',
  'quadraticCurveTo',
  'rect',
  'roundRect',
] as const

const ARITY: Record<string, number> = { a: 7, c: 6, h: 1, l: 2, m: 2, q: 4, s: 4, t: 2, v: 1, z: 0 }
const NUMBER = /[\s,]*([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/iy
const FLAG = /[\s,]*([01])/y

const pens = new WeakMap<object, Pen>()

export function callPen(pen: Pen, method: (typeof PATH_METHODS)[number], args: unknown[]): void {
  Reflect.apply(
    pen[method],
    pen,
    args.map((arg) => (typeof arg === 'string' ? Number(arg) : arg)),
  )
}

/** https://www.w3.org/TR/SVG/implnote.html#ArcConversionEndpointToCenter */
function svgArc(
  pen: Pen,
  fromX: number,
  fromY: number,
  [rx = 0, ry = 0, degrees = 0, large, sweep, x = 0, y = 0]: number[],
): void {
  if (rx === 0 || ry === 0 || (x === fromX && y === fromY)) return pen.lineTo(x, y)
  const tilt = (degrees * Math.PI) / 180
  const [cos, sin, dx, dy] = [Math.cos(tilt), Math.sin(tilt), (fromX - x) / 2, (fromY - y) / 2]
  const [u, v] = [(cos * dx + sin * dy) / Math.abs(rx), (cos * dy - sin * dx) / Math.abs(ry)]
  const grow = Math.max(Math.hypot(u, v), 1)
  const [a, b, p, q] = [Math.abs(rx) * grow, Math.abs(ry) * grow, u / grow, v / grow]
  const off = (large === sweep ? -1 : 1) * Math.sqrt(Math.max(1 / (p * p + q * q) - 1, 0))
  const [cu, cv] = [off * q, -off * p]
  const [cx, cy] = [cos * a * cu - sin * b * cv + (fromX + x) / 2, sin * a * cu + cos * b * cv + (fromY + y) / 2]
  pen.ellipse(cx, cy, a, b, tilt, Math.atan2(q - cv, p - cu), Math.atan2(-q - cv, -p - cu), !sweep)
}

function* svgCommands(data: string): Generator<[letter: string, values: number[]]> {
  for (const [, first = '', rest = ''] of data.matchAll(/([achlmqstvz])([^achlmqstvz]*)/gi)) {
    const arity = ARITY[first.toLowerCase()]!
    if (arity === 0) yield [first, []]
    const values: number[] = []
    for (let [letter, at] = [first, 0]; arity > 0;) {
      const pattern = arity === 7 && (values.length === 3 || values.length === 4) ? FLAG : NUMBER
      pattern.lastIndex = at
      const found = pattern.exec(rest)
      if (!found) break
      at = pattern.lastIndex
      if (values.push(Number(found[1])) < arity) continue
      yield [letter, values.splice(0)]
      // Further pairs after a move are lines.
      letter = letter.replace('m', 'l').replace('M', 'L')
    }
  }
}

export function drawSvgPath(pen: Pen, data: string): void {
  let [x, y, startX, startY] = [0, 0, 0, 0]
  let control: number[] = []
  for (const [letter, given] of svgCommands(data)) {
    const kind = letter.toLowerCase()
    const isX = (index: number): boolean => kind !== 'v' && (given.length - index) % 2 === (kind === 'h' ? 1 : 0)
    const v = given.map((value, index) =>
      letter === kind && (kind !== 'a' || index > 4) ? value + (isX(index) ? x : y) : value,
    )
    if (kind === 'h') v.push(y)
    if (kind === 'v') v.unshift(x)
    if (kind === 's' || kind === 't') v.unshift(2 * x - (control[0] ?? x), 2 * y - (control[1] ?? y))
    control = /[cqst]/.test(kind) ? v.slice(-4, -2) : []
    if (kind === 'a') svgArc(pen, x, y, v)
    else if (kind === 'z') pen.closePath()
    else
      callPen(
        pen,
        kind === 'm' ? 'moveTo' : v.length === 2 ? 'lineTo' : v.length === 4 ? 'quadraticCurveTo' : 'bezierCurveTo',
        v,
      )
    ;[x = startX, y = startY] = v.slice(-2)
    if (kind === 'm') [startX, startY] = [x, y]
  }
}

export function outlineOfPath(path: object): Outline {
  return pens.get(path)?.outline ?? []
}

export function observePaths(): void {
  const { prototype } = Path2D
  window.Path2D = new Proxy(Path2D, {
    construct(native, args: unknown[], target) {
      const path = Reflect.construct(native, args, target) as Path2D
      const [from] = args
      const pen = new Pen()
      if (typeof from === 'string') drawSvgPath(pen, from)
      else if (from) pen.add(outlineOfPath(from), IDENTITY)
      pens.set(path, pen)
      return path
    },
  })
  for (const method of PATH_METHODS) {
    wrapMethod(prototype, method, (native, path, args) => {
      native(...args)
      const pen = pens.get(path)
      if (pen) callPen(pen, method, args)
    })
  }
  wrapMethod<Path2D, [Path2D, DOMMatrix2DInit?]>(prototype, 'addPath', (native, path, args) => {
    native(...args)
    pens.get(path)?.add(outlineOfPath(args[0]), matrixOf(DOMMatrix.fromMatrix(args[1])))
  })
}
