/** Runs first in every frame while a run is on. Outside our tabs it ends at once. */
import { offerSettings } from '../shared/marker.ts'
import { removeForeignOverlays } from './dom/foreign-overlays.ts'
import { confirmSettings } from './messaging/first-settings.ts'
import { ensureRelay, markedSettings } from './messaging/relay.ts'

const settings = confirmSettings(markedSettings())
if (settings) {
  const relay = ensureRelay(settings)
  if (settings.guest) removeForeignOverlays(relay)
  offerSettings(settings)
}
