import type { Point } from '../../../framework/shared/tree/node.ts'
import type { PageLink } from '../link.ts'
import { observeFonts } from './fonts.ts'
import { observeCanvases } from './hooks.ts'
import { observePaths } from './paths.ts'
import { hitTest, pointOn, readCanvas } from './reading.ts'
import { knownSurface } from './surface.ts'

export function install(link: PageLink): void {
  const late = document.scripts.length > 0 || document.querySelector('canvas') !== null
  const older = new WeakSet(document.querySelectorAll('canvas'))
  observeCanvases(late)
  observePaths()
  observeFonts()

  const answer = <Args>(name: string, handler: (canvas: HTMLCanvasElement, args: Args) => unknown): void =>
    link.handle(name, (args: Args, canvas) => handler(canvas as HTMLCanvasElement, args))
  answer('scene.read', (canvas, { since }: { since?: number }) => readCanvas(canvas, since, older))
  answer('scene.hit', (canvas, { point, reach }: { point: Point; reach: number }) => hitTest(canvas, point, reach))
  answer('scene.point', pointOn)
  answer('scene.log', (canvas) => knownSurface(canvas)?.log ?? [])
}
