import { spawn } from 'node:child_process'
import { connect } from 'node:net'
import { isProgram, onPath } from './find.ts'
import { reapAtExit } from './reaper.ts'

export const SCREEN = { width: 2560, height: 1600 }

export interface Display {
  headless: boolean
  /** What a program needs in its environment to open windows there. */
  env: NodeJS.ProcessEnv
  close(): Promise<void>
}

const nothingToClose = (): Promise<void> => Promise.resolve()

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

export function findXvfb(): string | undefined {
  return onPath('Xvfb').find(isProgram)
}

/** X11: a greeting for version 11.0, low byte first, and a WarpPointer by more than any screen to the right and down. */
const TO_THE_CORNER = Buffer.from(`6c000b00${'00'.repeat(8)}29000600${'00'.repeat(16)}00400040`, 'hex')

/** A new display's pointer is in the middle, where it would hover over whichever page lies there. */
function parkPointer(number: string): Promise<unknown> {
  return new Promise((resolve) => {
    connect(`/tmp/.X11-unix/X${number}`).on('error', resolve).on('close', resolve).resume().end(TO_THE_CORNER)
  })
}

/** Starts an X server with no monitor, on a free display number. `undefined` if there is none or it does not start. */
export async function startXvfb({ width, height } = SCREEN): Promise<Display | undefined> {
  const program = findXvfb()
  if (!program) return undefined
  const args = ['-displayfd', '3', '-screen', '0', `${width}x${height}x24`, '-nolisten', 'tcp', '-noreset']
  const child = spawn(program, args, { detached: true, stdio: ['ignore', 'ignore', 'ignore', 'pipe'] })
  const close = reapAtExit({ pid: child.pid, signal: 'SIGTERM' })
  const number = await new Promise<string | undefined>((resolve) => {
    child.stdio[3]?.once('data', (chunk: Buffer) => resolve(chunk.toString().trim()))
    child.once('close', () => resolve(undefined)).once('error', () => resolve(undefined))
  })
  if (number === undefined) return close().then(() => undefined)
  await parkPointer(number)
  return { headless: false, env: { DISPLAY: `:${number}` }, close }
}

/** The machine's own display, else Xvfb, else none. */
export async function openDisplay(headless: boolean | undefined): Promise<Display> {
  if (!headless && hasDisplay()) return { headless: false, env: {}, close: nothingToClose }
  return (headless ? undefined : await startXvfb()) ?? { headless: true, env: {}, close: nothingToClose }
}
