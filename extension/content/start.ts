/** Runs first in every frame while a run is on. Outside our tabs it ends at once. */
import { offerSettings } from '../shared/marker.ts'
import { confirmSettings } from './messaging/first-settings.ts'
import { ensureRelay, markedSettings } from './messaging/relay.ts'

const settings = confirmSettings(markedSettings())
if (settings) {
  ensureRelay(settings)
  offerSettings(settings)
}
