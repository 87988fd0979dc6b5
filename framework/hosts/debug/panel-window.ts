/**
 * The panel's window. It is in a browser of its own, with no extension, no server and no port, and this process talks
 * to it through a pipe. So no page under test has any way to reach it.
 */
import { spawn } from 'node:child_process'
import { mkdtempSync, readFileSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PANEL_ACT, PANEL_SHOW, type PanelAction, type PanelState } from '../../../reporter/model/panel.ts'
import { builtFile } from '../../core/files/package-files.ts'
import type { RidealongOptions } from '../../core/options/options.ts'
import { PAGE_DEFAULTS } from '../../core/options/page-options.ts'
import { DevToolsPipe } from '../../driver/launch/devtools-pipe.ts'
import { findBrowser } from '../../driver/launch/find.ts'
import { QUIET_FLAGS } from '../../driver/launch/launch.ts'
import { reapAtExit } from '../../driver/launch/reaper.ts'
import { RidealongError } from '../../shared/errors.ts'

const SIZE = { width: 560, height: 860 }
const GAP = 12
/** Of the project's flags, those that a browser may need to show a window at all. */
const NEEDED_FLAG = /^--(?:no-sandbox|disable-gpu|ozone-platform|force-device-scale-factor)/
const HTML = `<!doctype html><meta charset="utf-8"><title>Ridealong debug</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`

export interface Panel {
  show(state: PanelState): void
  raise(): void
  /** Resolves once the person has closed it. */
  closed: Promise<unknown>
  close(): Promise<void>
}

/** Fills the browser's one window, and puts it beside the test's. Gives the way to send it commands. */
async function setUp(pipe: DevToolsPipe, beside: number): Promise<<T>(method: string, params?: object) => Promise<T>> {
  const created = new Promise<{ targetInfo: { targetId: string } }>((resolve) =>
    pipe.on('Target.targetCreated', resolve),
  )
  await pipe.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] })
  const { targetId } = (await Promise.race([created, pipe.broken])).targetInfo
  const { sessionId } = await pipe.send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true })
  const send = <T>(method: string, params = {}): Promise<T> => pipe.send<T>(method, params, sessionId)
  await send('Runtime.enable')
  await send('Page.navigate', { url: `data:text/html,${encodeURIComponent(HTML)}` })
  await send('Runtime.addBinding', { name: PANEL_ACT })
  const [script, style] = ['js', 'css'].map((type) => readFileSync(builtFile(`panel/panel.${type}`), 'utf8'))
  const expression = `(async () => {
    if (document.readyState === 'loading') await new Promise((done) => addEventListener('DOMContentLoaded', done))
    document.head.append(Object.assign(document.createElement('style'), { textContent: ${JSON.stringify(style)} }))
    ${script}
    return [screen.availLeft + screen.availWidth, screen.availHeight]
  })()`
  const { result } = await send<{ result: { value: [number, number] } }>('Runtime.evaluate', {
    expression,
    awaitPromise: true,
    returnByValue: true,
  })
  const [right, height] = result.value
  const { windowId } = await send<{ windowId: number }>('Browser.getWindowForTarget')
  const left = Math.min(beside + GAP, right - SIZE.width)
  const bounds = { left, top: 0, width: SIZE.width, height: Math.min(SIZE.height, height) }
  await send('Browser.setWindowBounds', { windowId, bounds })
  return send
}

export async function openPanel(options: RidealongOptions, onAction: (action: PanelAction) => void): Promise<Panel> {
  const program = await findBrowser(options.executablePath)
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ridealong-panel-')))
  const flags = [
    ...QUIET_FLAGS,
    ...(options.launchArgs ?? []).filter((flag) => NEEDED_FLAG.test(flag)),
    `--user-data-dir=${join(folder, 'profile')}`,
    '--remote-debugging-pipe',
    '--test-type',
    '--disable-extensions',
    '--disable-features=MacAppCodeSignClone,Translate',
    '--edge-skip-compat-layer-relaunch',
    '--app=data:text/html,',
  ]
  const child = spawn(program, flags, {
    detached: process.platform !== 'win32',
    env: { ...process.env, TMPDIR: folder },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  })
  const close = reapAtExit({ pid: child.pid, folder })
  let output = ''
  child.on('error', (error) => (output = error.message))
  child.stderr?.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-1000)))
  const pipe = new DevToolsPipe(child)
  pipe.on('Runtime.bindingCalled', ({ payload }: { payload: string }) => onAction(JSON.parse(payload) as PanelAction))
  const closed = Promise.race([
    Promise.allSettled([pipe.broken]),
    new Promise((resolve) => pipe.on('Target.targetDestroyed', resolve)),
  ])
  const send = await setUp(pipe, (options.viewport ?? PAGE_DEFAULTS.viewport).width).catch(async (error: Error) => {
    await close()
    const words = output.trim().split('\n').slice(-4).join('\n')
    throw new RidealongError('LaunchFailed', `could not open the panel in ${program}`, words || error.message)
  })
  const tell = (method: string, params?: object): void => void Promise.allSettled([send(method, params)])
  return {
    show: (state) => tell('Runtime.evaluate', { expression: `${PANEL_SHOW}(${JSON.stringify(state)})` }),
    raise: () => tell('Page.bringToFront'),
    closed,
    close,
  }
}
