import { PNG } from 'pngjs'

/** A decoded PNG, with colours as `#rrggbb`. */
export function pixels(bytes: Buffer) {
  const { width, height, data } = PNG.sync.read(bytes)
  const at = (x: number, y: number) => `#${data.toString('hex', (y * width + x) * 4, (y * width + x) * 4 + 3)}`
  /** The stretches of one colour down a column, as `#ff0000 x50`. */
  const column = (x: number) => {
    const runs: [string, number][] = []
    for (let y = 0; y < height; y++) {
      if (runs.at(-1)?.[0] === at(x, y)) runs.at(-1)![1]++
      else runs.push([at(x, y), 1])
    }
    return runs.map(([colour, length]) => `${colour} x${length}`)
  }
  const colours = () => new Set(Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width))))
  const corners = () => [at(1, 1), at(width - 2, 1), at(1, height - 2), at(width - 2, height - 2)]
  return { size: `${width}x${height}`, at, column, colours, corners }
}

export const CORNERS = ['#ff0000', '#00ff00', '#0000ff', '#ffff00']

/** A square in each corner of the positioned element that holds them. */
export const cornerSquares = ['top:0;left:0', 'top:0;right:0', 'bottom:0;left:0', 'bottom:0;right:0']
  .map((place, i) => `<i style="position:absolute;${place};width:20px;height:20px;background:${CORNERS[i]}"></i>`)
  .join('')

export function html(body: string) {
  return `<!doctype html><style>body { margin: 0; font: 16px 'Liberation Sans', sans-serif }</style>${body}`
}
