/** A viewport that the debugger holds at its size, whatever the window's is. */
import { hasCode } from '../../../framework/shared/errors.ts'
import type { Size } from '../../../framework/shared/tree/node.ts'
import { attachListeners } from '../debugger/attachment.ts'
import {
  attachmentOf,
  type DebuggerHold,
  type DebuggerSession,
  hasDebugger,
  holdDebugger,
} from '../debugger/debugger.ts'
import type { OwnedTab } from '../tabs/owned-tab.ts'

export interface Device {
  deviceScaleFactor?: number
  isMobile?: boolean
  screen?: Size
}

const devices = new WeakMap<OwnedTab, Device>()
const holds = new WeakMap<OwnedTab, DebuggerHold>()

export function isPinned(tab: OwnedTab): boolean {
  // The debugger's bar would take its height from the viewport. A person may size a window as they like.
  const hasBar = !tab.client.throwaway && tab.settings.popups !== false
  return hasDebugger(tab) && tab.viewport !== undefined && (hasBar || devices.has(tab))
}

/** The parameters of `Emulation.setDeviceMetricsOverride`. A scale factor of 0 keeps the screen's own. */
export function metricsOf(tab: OwnedTab, size: Size): Record<string, unknown> {
  const device = devices.get(tab)
  const { deviceScaleFactor = 0, isMobile: mobile = false, screen = size } = device ?? {}
  const screenOrientation =
    size.width > size.height ? { type: 'landscapePrimary', angle: 90 } : { type: 'portraitPrimary', angle: 0 }
  return {
    ...size,
    deviceScaleFactor,
    mobile,
    ...(device && { screenWidth: screen.width, screenHeight: screen.height }),
    ...(mobile && { screenOrientation }),
  }
}

function pin(root: DebuggerSession): Promise<unknown> {
  return root.send('Emulation.setDeviceMetricsOverride', metricsOf(root.tab, root.tab.viewport!))
}

/** Puts the tab's viewport in force, or hands it back to the window if nothing pins it. */
export async function repinViewport(tab: OwnedTab): Promise<void> {
  await attachmentOf(tab).withRoot((root) =>
    isPinned(tab) ? pin(root) : root.send('Emulation.clearDeviceMetricsOverride'),
  )
}

/** Pins the viewport, as it is now asked for, for the rest of the tab's life. */
export async function pinViewport(tab: OwnedTab, purpose: string, device?: Device): Promise<void> {
  devices.set(tab, device ?? devices.get(tab) ?? {})
  const held = holds.get(tab)
  if (held) return held.update()
  const setUp = (session: DebuggerSession): Promise<unknown> | undefined => {
    if (session.parent) return undefined
    // A covered page takes a new size only if it is made to draw.
    const drawing = !tab.client.throwaway && session.send('Emulation.setFocusEmulationEnabled', { enabled: true })
    return Promise.all([drawing, pin(session)])
  }
  holds.set(tab, await holdDebugger(tab, { purpose, setUp }))
}

/** Pins a viewport that the window has failed to give. Says whether it has: the debugger may be forbidden. */
export async function pinIfAllowed(tab: OwnedTab): Promise<boolean> {
  // A person has to see the whole page.
  if (!tab.allowDebugger || tab.settings.popups === false) return false
  try {
    await pinViewport(tab, '`viewport`')
    return true
  } catch (error) {
    if (!hasCode(error, 'Unsupported')) throw error
    devices.delete(tab)
    return false
  }
}

attachListeners.add((root) => (isPinned(root.tab) ? pin(root) : undefined))
