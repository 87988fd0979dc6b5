/** Runs first in every frame, in the page's own world, while a run is on. Outside our tabs it ends at once. */
import type { TabSettings } from '../../framework/shared/protocol/tab-settings.ts'
import { mayLackMarker, offeredSettings, readMarker } from '../shared/marker.ts'
import { LATE_SETTINGS_KEY } from '../shared/world-keys.ts'
import { hooksOf } from './hooks-object.ts'

function lateSettings(): TabSettings | undefined {
  const key = Symbol.for(LATE_SETTINGS_KEY)
  const settings = Reflect.get(window, key) as TabSettings | undefined
  Reflect.deleteProperty(window, key)
  return settings
}

/** The bundler turns this into a function that runs the other modules' top-level code only when it is called. */
declare const require: (path: './boot.ts') => typeof import('./boot.ts')

function firstSettings(): TabSettings | undefined {
  const marked = readMarker((parent) => hooksOf(parent)?.settings)
  return mayLackMarker(marked) ? offeredSettings() : marked
}

const settings = lateSettings() ?? firstSettings()
if (settings && !hooksOf()) require('./boot.ts').boot(settings)
