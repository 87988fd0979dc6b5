/**
 * Films the README's picture, of the tutorial's recording becoming a test: `npx tsx specs/package/moving-picture.ts`.
 * It needs xterm and ffmpeg. Time in which nothing changes on the screen is cut.
 */
import { join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { buildShop } from '../../scripts/build-shop.ts'
import { freePort } from '../../scripts/free-port.ts'
import { startDesktop } from '../system/harness/desktop.ts'
import { CLI, cleanUp, eventually, REPO, run, start } from '../system/harness/processes.ts'
import { configWith, createProject } from '../system/harness/project.ts'
import { createPerson } from '../system/recorder/person.ts'
import { orderTeapot, signInToShop } from './tutorial-clicks.ts'

const VIEWPORT = { width: 620, height: 520 }
const FILM = '1440x560'
/** Ctrl-C is for the recorder. The shell only notes it, and goes on. */
const SESSION = `trap : INT
show() { printf '\\033[1;32m$\\033[0;1m %s\\033[0m\\n' "$*"; }
show ridealong record /shop/ --out order.spec.ts --title '"orders a teapot"'
node '${CLI}' record /shop/ --out order.spec.ts --title 'orders a teapot'
touch checked; read _; clear
show cat order.spec.ts; cat order.spec.ts; read _`

try {
  const [desktop, shopPort, pagePort] = await Promise.all([startDesktop(), freePort(), freePort()])
  const { env, xdotool } = desktop
  const baseURL = `http://localhost:${shopPort}`
  const project = createProject({ 'vitest.config.ts': configWith(JSON.stringify({ baseURL, viewport: VIEWPORT })) })
  await buildShop(join(project.folder, 'shop'))
  const cwd = project.folder
  await start(process.execPath, ['shop/server.mjs', String(shopPort)], { cwd }).printed(/The shop/)
  const browser = await desktop.startBrowser(baseURL, { flags: [`--remote-debugging-port=${pagePort}`, '--test-type'] })
  const person = createPerson(desktop, pagePort)
  await signInToShop(person)
  await xdotool('windowmove', '--sync', browser.window, '0', '700')

  const look = ['-fa', 'DejaVu Sans Mono', '-fs', '10', '-bg', '#1d2321', '-fg', '#e6ebe8', '-b', '12', '+sb']
  const place = ['-geometry', `98x30+${VIEWPORT.width + 6}+0`, '-title', 'Terminal']
  start('xterm', ['-u8', ...look, ...place, '-e', 'sh', '-c', SESSION], {
    cwd,
    env: { ...env, LANG: 'C.UTF-8', NO_COLOR: '' },
  })
  const terminal = await person.window(/Terminal/)
  const pressInTerminal = (key: string) => xdotool('windowactivate', '--sync', terminal, 'key', key)
  await eventually(() => person.sees('li button'), 120_000)
  await person.sees('[data-ridealong-ui]')

  const grab = ['-f', 'x11grab', '-framerate', '4', '-video_size', FILM, '-i', env.DISPLAY!]
  const camera = start('ffmpeg', [...grab, '-c:v', 'png', 'film.mkv'], { cwd, env })
  await camera.printed(/frame=/)
  await orderTeapot(person, () => pause(1500))
  await pause(1500)
  await pressInTerminal('ctrl+c')
  await eventually(() => project.read('checked'), 600_000)
  await pause(3000)
  await desktop.tool('wmctrl', '-i', '-r', terminal, '-e', '0,0,0,1438,-1')
  await pressInTerminal('Return')
  await pause(2000)
  camera.signalGroup('SIGINT')
  await camera.ended

  // Frames that repeat the one before are dropped, and the last stays for seven seconds.
  const filter = 'mpdecimate,setpts=N/1.6/TB,fps=1.6,split[a][b];[a]palettegen=64[p];[b][p]paletteuse=dither=none'
  const gif = join(REPO, 'docs/recording.gif')
  const { code, output } = await run('ffmpeg', ['-y', '-i', 'film.mkv', '-vf', filter, '-final_delay', '700', gif], {
    cwd,
  })
  if (code !== 0) throw new Error(output)
} finally {
  await cleanUp()
}
