import type { TabSettings } from '../../framework/shared/protocol/tab-settings.ts'
import { features } from './features.ts'
import { defineHooks, type HooksObject } from './hooks-object.ts'
import { runInitScripts } from './init-scripts.ts'
import { createLink, type PageFeature } from './link.ts'

/** Installs the features that the settings name, now and whenever the settings change. */
export function boot(first: TabSettings): void {
  const hooks: HooksObject = { settings: first }
  defineHooks(hooks)
  const { link, open } = createLink()
  const installed = new Map<string, { json: string; update?(settings: unknown): void }>()

  function apply(settings: TabSettings): void {
    hooks.settings = settings
    for (const [name, feature] of Object.entries(features) as [keyof TabSettings, PageFeature<unknown>][]) {
      const value = settings[name]
      if (value === undefined) continue
      const json = JSON.stringify(value)
      const running = installed.get(name)
      if (!running) installed.set(name, { json, ...feature(value, link) })
      else if (running.json !== json) Object.assign(running, { json }).update?.(value)
    }
  }

  link.handle('settings', apply)
  apply(first)
  open()
  if (first.init) runInitScripts(first.init, link)
}
