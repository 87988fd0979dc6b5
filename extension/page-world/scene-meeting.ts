import { hooksOf, type HooksObject } from './hooks-object.ts'
import type { PageFeature } from './link.ts'

/** Starts the observer of drawing when its bundle and its setting have both come, in whichever order. */
export function meet(brought: HooksObject['scene']): void {
  const hooks = hooksOf()
  if (!hooks || hooks.scene?.done) return
  const { link, install } = (hooks.scene = { ...hooks.scene, ...brought })
  if (!link || !install) return
  hooks.scene = { done: true }
  install(link)
}

export const scene: PageFeature<true> = (_settings, link) => meet({ link })
