import { report, type LiveRun, type Output } from '../command-line/command.ts'
/** What the commands that read or act in a page have in common: where they work, and how they report. */
import { chooseTab, type TargetFrame } from '../live/choose-tab.ts'

const MAX_LINES = 300
const MAX_CHARACTERS = 20_000

export interface InTab {
  tab?: string
}

export interface Acting extends InTab {
  accept?: boolean
  answer?: string
}

export interface Limited {
  full?: boolean
}

/** Once the last action's effects are in. */
export async function placeFor({ tab, accept = false, answer }: Acting, { session }: LiveRun): Promise<TargetFrame> {
  await session.journal.settling
  session.journal.dialogs = { accept: accept || answer !== undefined, text: answer }
  return chooseTab(session, tab)
}

/** For text that is redacted already. */
export function shortened(text: string, { full }: Limited): string {
  const kept = text.slice(0, MAX_CHARACTERS).split('\n').slice(0, MAX_LINES).join('\n')
  if (full || kept.length === text.length) return text
  return `${kept}\n… ${text.length - kept.length} more characters. Pass --full, or name a part of the page.`
}

/** What has gone is of little use to the next step, so a long run of it is told by its first lines. */
export function renderChange(diff: string, limit: Limited): string {
  const brief = diff.replace(/^((?:- .*\n){3})((?:- .*(?:\n|$)){6,})/gm, (_, kept: string, rest: string) => {
    return `${kept}- … ${rest.trimEnd().split('\n').length} more lines have gone\n`
  })
  return shortened((limit.full ? diff : brief).trimEnd(), limit) || 'No change.'
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}

export function titled(title: string, body: string | string[]): string | undefined {
  const text = [body].flat().join('\n')
  return text ? `${title}:\n${text}` : undefined
}

/** Adds what has happened by the way, such as a dialog or a new tab. */
export function withNews<T extends object>({ session }: LiveRun, data: T, render: (data: T) => string): Output {
  return report({ ...data, notes: session.journal.takeNews() }, (safe) =>
    [render(safe), ...safe.notes.map((note) => `! ${note}`)].filter(Boolean).join('\n'),
  )
}

export interface Done {
  action: string
  /** As a spec would write it. */
  locator?: string
  detail?: string
}

export function summaryOf({ action, locator, detail }: Done): string {
  return [action, locator, detail].filter(Boolean).join(' ')
}

export function actionResult(run: LiveRun, { page }: TargetFrame, done: Done[]): Output {
  return withNews(run, { ...done[0]!, steps: done, url: page.url() }, ({ steps }) => steps.map(summaryOf).join('\n'))
}
