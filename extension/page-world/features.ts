import type { TabSettings } from '../../framework/shared/protocol/tab-settings.ts'
import { bindings } from './bindings.ts'
import { clock } from './clock/index.ts'
import { core } from './core.ts'
import { covered } from './covered/index.ts'
import { dialogs } from './dialogs.ts'
import { fonts } from './fonts.ts'
import { input } from './input/index.ts'
import type { PageFeature } from './link.ts'
import { net } from './net/index.ts'
import { opened, popups } from './popups/index.ts'
import { scene } from './scene-meeting.ts'

/** The hooks for each key of a tab's settings, in the order of their installation. */
export const features: {
  [K in Exclude<keyof TabSettings, 'init' | 'guest' | 'keepsFocus'>]-?: PageFeature<NonNullable<TabSettings[K]>>
} = {
  covered,
  core,
  input,
  dialogs,
  popups,
  net,
  opened,
  bindings,
  scene,
  fonts,
  clock,
}
