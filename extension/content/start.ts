/** Runs first in every frame while a run is on. Outside our tabs it ends at once. */
import { ensureRelay, markedSettings } from './relay.ts'

if (markedSettings()) ensureRelay()
