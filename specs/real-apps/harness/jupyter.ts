/** JupyterLab: a large single-page app with binary sockets. It starts with the file notes.txt. */
import { createHash, randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { freePort } from '../../../scripts/free-port.ts'
import { tempFolder } from '../../system/harness/processes.ts'
import { apiAt, type Running, startServer } from './app.ts'
import { condaPrograms } from './install.ts'
import { USER } from './sign-in.ts'

const SALT = '5a17ab1e5a17'
const OVERRIDES = { '@jupyterlab/apputils-extension:notification': { fetchNews: 'false', checkForUpdates: false } }

export async function startJupyter(): Promise<Running> {
  const programs = await condaPrograms('jupyterlab=4.6')
  const [folder, port, token] = [tempFolder(), await freePort(), randomUUID()]
  const url = `http://127.0.0.1:${port}/`
  const made = (name: string) => (mkdirSync(join(folder, name)), join(folder, name))
  const [files, workspaces, userSettings, appSettings] = [made('files'), made('layouts'), made('user'), made('app')]
  writeFileSync(join(appSettings, 'overrides.json'), JSON.stringify(OVERRIDES))
  const hash = createHash('sha256')
    .update(USER.password + SALT)
    .digest('hex')
  const args = [
    '--allow-root',
    '--no-browser',
    '--ip=127.0.0.1',
    `--port=${port}`,
    '--ServerApp.port_retries=0',
    '--PasswordIdentityProvider.allow_password_change=False',
    `--ServerApp.root_dir=${files}`,
    `--PasswordIdentityProvider.hashed_password=sha256:${SALT}:${hash}`,
    `--IdentityProvider.token=${token}`,
    `--LabApp.app_settings_dir=${appSettings}`,
    '--LabApp.news_url=None',
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
    '--LabApp.extension_manager=readonly',
  ]
  const env = {
    PATH: programs + delimiter + process.env.PATH,
    HOME: folder,
    JUPYTER_CONFIG_DIR: made('config'),
    JUPYTER_DATA_DIR: made('data'),
    JUPYTER_RUNTIME_DIR: made('runtime'),
    JUPYTERLAB_WORKSPACES_DIR: workspaces,
    JUPYTERLAB_SETTINGS_DIR: userSettings,
  }
  const stop = await startServer(`${url}api`, [join(programs, 'jupyter-lab'), ...args], { cwd: folder, env })

  const api = apiAt(`${url}api/`, { authorization: `token ${token}` })
  async function reset() {
    for (const { id } of await api('GET', 'sessions')) await api('DELETE', `sessions/${id}`)
    for (const { id } of await api('GET', 'kernels')) await api('DELETE', `kernels/${id}`)
    for (const { name } of await api('GET', 'terminals')) await api('DELETE', `terminals/${name}`)
    for (const parent of [files, workspaces, userSettings])
      for (const name of readdirSync(parent)) rmSync(join(parent, name), { recursive: true })
    writeFileSync(join(files, 'notes.txt'), 'Sencha: 70 degrees\n')
  }
  return { url, reset, stop }
}
