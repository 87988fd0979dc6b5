import { existsSync, rmSync } from 'node:fs'
import type { RunnerTask } from 'vitest'
import type { VideoMode, VideoOption } from '../../core/options/video-options.ts'
import type { TestSession } from '../../fixtures/page/browser.ts'
import { STATE } from '../../fixtures/page/context.ts'
import type { Videos } from '../../fixtures/page/video.ts'
import { TestInfo } from './test-info.ts'

/** For an attempt: whether its video is kept always, only if it fails, or is not made. */
const KEPT: Record<VideoMode, (retry: number) => 'always' | 'failed' | false> = {
  off: () => false,
  on: () => 'always',
  'on-all-retries': (retry) => retry > 0 && 'always',
  'on-first-retry': (retry) => retry === 1 && 'always',
  'retain-on-failure': () => 'failed',
  'retain-on-failure-and-retries': (retry) => (retry > 0 ? 'always' : 'failed'),
  'retain-on-first-failure': (retry) => retry === 0 && 'failed',
  'retry-with-video': (retry) => retry === 1 && 'always',
}

/** Films the pages of an attempt at a test, and at its end attaches the videos that are kept. */
export function filmAttempt(task: RunnerTask, session: TestSession, option: VideoOption): void {
  const { mode, ...settings } = typeof option === 'string' ? { mode: option } : option
  const kept = KEPT[mode](task.result?.retryCount ?? 0)
  if (!kept || task.type !== 'test') return
  const info = new TestInfo(task)
  const filmed: Videos[] = []
  session.contextHooks.add((context, { signingIn }) => {
    const { videos } = context[STATE]
    // A sign-in shows credentials, and belongs to no one test.
    if (signingIn || videos.isOn) return
    videos.turnOn({ ...settings, dir: info.outputDir })
    filmed.push(videos)
  })
  // These hooks run last to first, so this one comes before the session's, which closes the pages.
  task.context.onTestFinished(async () => {
    const keep = task.result?.state === 'fail' || kept === 'always'
    const recordings = filmed.flatMap((videos) => videos.recordings)
    // One that could not be written fails the test as its context closes.
    await Promise.allSettled(recordings.map((recording) => recording.finish(keep)))
    for (const { path } of recordings) {
      if (!keep) rmSync(path, { force: true })
      else if (existsSync(path)) info.attachments.push({ name: 'video', contentType: 'video/webm', path })
    }
  })
}
