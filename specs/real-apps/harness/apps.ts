import type { App } from './app.ts'
import { startGitea } from './gitea.ts'
import { startJupyter } from './jupyter.ts'
import { startNodeRed } from './node-red.ts'
import { SIGN_IN, USER } from './sign-in.ts'
import { startWiki } from './wiki.ts'

const STARTERS = { gitea: startGitea, jupyter: startJupyter, 'node-red': startNodeRed, wiki: startWiki }

export type { App }
export type AppName = keyof typeof STARTERS
export const APP_NAMES = Object.keys(STARTERS) as AppName[]

/** Installs the app if this machine lacks it, and starts it on a free port with fresh data. */
export async function startApp(name: AppName): Promise<App> {
  const running = await STARTERS[name]()
  await running.reset()
  return { ...running, user: USER, signIn: (page) => SIGN_IN[name](page, running.url) }
}
