import type { TestContext } from 'vitest'
import { screenshotSettingOf } from '../../core/options/context-settings.ts'
import { TARGET } from '../../driver/tab/target.ts'
import { takePicture } from '../../features/screenshots/take.ts'
import { STATE, type BrowserContext } from '../../fixtures/page/context.ts'
import { TestInfo } from './test-info.ts'

/** With `screenshot: 'on'`, a test that passes has its pages in the report too. */
export async function attachLastPictures(context: BrowserContext, task: TestContext['task']): Promise<void> {
  const { mode, fullPage } = screenshotSettingOf(context[STATE].options)
  if (mode !== 'on' || task.result?.state === 'fail') return
  const taking = context.pages().map((page) => takePicture(page[TARGET], { fullPage, maskSecrets: true, scale: 'css' }))
  // A page that cannot be pictured, such as a PDF, is no fault of the test's.
  for (const picture of await Promise.allSettled(taking))
    if (picture.status === 'fulfilled')
      await new TestInfo(task).attach('screenshot.png', { body: Buffer.from(picture.value) })
}
