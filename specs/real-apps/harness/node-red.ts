/** Node-RED: SVG drag and drop, and a bearer token in localStorage. It starts with one empty flow. */
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { freePort } from '../../../scripts/free-port.ts'
import { tempFolder } from '../../system/harness/processes.ts'
import { apiAt, type Running, startServer } from './app.ts'
import { npmModules } from './install.ts'
import { USER } from './sign-in.ts'

export async function startNodeRed(): Promise<Running> {
  const modules = await npmModules('node-red@4.1', 'bcryptjs@3')
  const [folder, port] = [tempFolder(), await freePort()]
  const url = `http://127.0.0.1:${port}/`
  const password = createRequire(join(modules, 'any.js'))('bcryptjs').hashSync(USER.password, 4)
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: port,
    flowFile: 'flows.json',
    credentialSecret: false,
    adminAuth: { type: 'credentials', users: [{ username: USER.name, password, permissions: '*' }] },
    editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
    externalModules: { palette: { allowInstall: false }, modules: { allowInstall: false } },
    telemetry: { enabled: false, updateNotification: false },
  }
  writeFileSync(join(folder, 'settings.js'), `module.exports = ${JSON.stringify(settings)}`)
  const command = [process.execPath, join(modules, 'node-red/red.js'), '--no-telemetry', '--userDir', folder]
  const stop = await startServer(url, command, { cwd: folder })

  const grant = { client_id: 'node-red-admin', grant_type: 'password', scope: '*' }
  const user = { username: USER.name, password: USER.password }
  const { access_token: token } = await apiAt(url, {})('POST', 'auth/token', { ...grant, ...user })
  const api = apiAt(url, { authorization: `Bearer ${token}` })
  const reset = () => api('POST', 'flows', [{ id: 'f10a1f10a1f10a1f', type: 'tab', label: 'Flow 1' }])
  return { url, reset, stop }
}
