/** What `ridealong doctor` says of native apps. */
import { messageOf } from '../protocol/errors.ts'
import { buildBridge, checkPlatform, readyBridge } from './bridge-build.ts'
import { Bridge } from './bridge.ts'

export interface NativeCheck {
  ok: boolean
  /** What was found, then the remedy. */
  lines: string[]
}

/** Only with `build` is a bridge built for the purpose: that takes a minute, and most projects never need one. */
export async function checkNativeApps(build: boolean): Promise<NativeCheck[]> {
  let bridge: Bridge | undefined
  try {
    checkPlatform()
    if (!build && !readyBridge()) {
      const remedy = 'To build it and check its permissions, run `ridealong doctor --mac`.'
      return [{ ok: false, lines: ['Native apps: the bridge has not been built yet', remedy] }]
    }
    bridge = await Bridge.start(await buildBridge(), [])
    const permissions = await bridge.call('permissions', {}, { title: 'read the permissions', timeout: 10_000 })
    return permissions.map(({ name, granted, neededFor, remedy }) => ({
      ok: granted,
      lines: granted ? [`Native apps: ${name}`] : [`Native apps: ${name} is missing, for ${neededFor}`, remedy],
    }))
  } catch (error) {
    return [{ ok: false, lines: [`Native apps: ${messageOf(error)}`] }]
  } finally {
    await bridge?.close()
  }
}
