/** Gitea: server-rendered forms. It starts with the repository ada/teas, which has a README, two labels and two issues. */
import { chmodSync, copyFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '../../../scripts/free-port.ts'
import { run, tempFolder } from '../../system/harness/processes.ts'
import { apiAt, type Running, startServer } from './app.ts'
import { condaPrograms } from './install.ts'
import { USER } from './sign-in.ts'

const settings = (folder: string, port: number) => `
RUN_MODE = prod
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`

export async function startGitea(): Promise<Running> {
  const [folder, port] = [tempFolder(), await freePort()]
  const url = `http://127.0.0.1:${port}/`
  // Gitea refuses to run as root, and nobody else can reach root's cache.
  const isRoot = process.getuid?.() === 0
  const [program, config] = [join(folder, 'gitea'), join(folder, 'app.ini')]
  copyFileSync(join(await condaPrograms('gitea=1.25'), 'gitea'), program)
  writeFileSync(config, settings(folder, port))
  chmodSync(program, 0o755)
  if (isRoot) await run('chown', ['-R', 'nobody:nogroup', folder])
  const asNobody = isRoot ? ['setpriv', '--reuid=nobody', '--regid=nogroup', '--clear-groups'] : []
  const gitea = [...asNobody, program, '--config', config]
  const options = { cwd: folder, env: { HOME: folder, GITEA_WORK_DIR: folder, ...(isRoot && { USER: 'nobody' }) } }

  const account = ['--username', USER.name, '--password', USER.password, '--email', 'ada@example.com']
  for (const args of [['migrate'], ['admin', 'user', 'create', ...account, '--must-change-password=false']]) {
    const { code, output } = await run(gitea[0]!, [...gitea.slice(1), ...args], options)
    if (code !== 0) throw new Error(`gitea ${args[0]} failed:\n${output}`)
  }
  const stop = await startServer(url, [...gitea, 'web'], options)

  const api = apiAt(`${url}api/v1/`, { authorization: `Basic ${btoa(`${USER.name}:${USER.password}`)}` })
  async function reset() {
    for (const { full_name } of await api('GET', 'user/repos?limit=50')) await api('DELETE', `repos/${full_name}`)
    for (const { name } of await api('GET', 'user/orgs')) await api('DELETE', `orgs/${name}`)
    const tokens = `users/${USER.name}/tokens`
    for (const { id } of await api('GET', tokens)) await api('DELETE', `${tokens}/${id}`)
    await api('PATCH', 'user/settings', { full_name: '', description: '', website: '', location: '' })

    await api('POST', 'user/repos', { name: 'teas', description: 'Teas in stock', auto_init: true, readme: 'Default' })
    const repo = `repos/${USER.name}/teas`
    await api('POST', `${repo}/labels`, { name: 'bug', color: '#ee0701' })
    await api('POST', `${repo}/labels`, { name: 'enhancement', color: '#84b6eb' })
    for (const title of ['Sencha is sold out', 'Add a page for oolong']) await api('POST', `${repo}/issues`, { title })
  }
  return { url, reset, stop }
}
