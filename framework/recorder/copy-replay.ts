/** A recording's copy of the site, replayed in a launched browser of this process. */
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { RidealongOptions } from '../core/options/options.ts'
import type { TrafficArchive } from '../features/traffic/replay/archive.ts'
import { assetsFolderOf } from '../features/traffic/replay/assets.ts'
import type { TestSession } from '../fixtures/page/browser.ts'
import { replayContext } from '../fixtures/replay/replay-context.ts'
import { observeDrawing } from '../fixtures/scene/scene.ts'
import type { Copy } from './experiment/each-step.ts'
import { Playback } from './experiment/playback.ts'
import { ARCHIVE_FILE, TRAFFIC_FILE } from './site-copy.ts'

export function removeCopy(folder: string): void {
  const archive = join(folder, ARCHIVE_FILE)
  for (const path of [join(folder, TRAFFIC_FILE), archive, assetsFolderOf(archive)])
    rmSync(path, { recursive: true, force: true })
}

/** The project's options that a replay needs. It has no person, no sign-in and no site. */
export function replayOptions(options: RidealongOptions): RidealongOptions {
  const { secrets: _secrets, site: _site, signIn: _signIn, storageState: _state, profile: _profile, ...rest } = options
  return rest
}

/** `source` is that of the spec. */
export function copyOf(
  archive: TrafficArchive,
  session: TestSession,
  source: string,
  secret: (label: string) => string,
): Copy {
  return {
    entries: archive.entries,
    origins: archive.storage?.origins ?? [],
    testIdAttribute: session.options.testIdAttribute,
    async replay({ clockOffset, alter, origins }, work) {
      const storage = origins ? { cookies: archive.storage?.cookies ?? [], origins } : archive.storage
      const { context, replay } = await replayContext(
        session,
        { ...archive, storage },
        {
          mode: 'all',
          baseURL: archive.origin,
          source,
          clockOffset,
          alter,
        },
      )
      try {
        await observeDrawing(context)
        return await work(
          new Playback(context, secret, () => replay.misses.filter(({ fatal }) => fatal).map(({ text }) => text)),
        )
      } finally {
        await context.close()
      }
    },
  }
}
