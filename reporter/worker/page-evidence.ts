import { screenshotSettingOf } from '../../framework/core/options/context-settings.ts'
import type { EvidenceSource } from '../../framework/core/steps/evidence.ts'
import type { Target } from '../../framework/driver/tab/target.ts'
import { treeWithRefs } from '../../framework/features/reading/tree.ts'
import { takePicture } from '../../framework/features/screenshots/take.ts'
import { hasCode } from '../../framework/shared/errors.ts'

/** Any command would spend its whole time waiting for an error page or a PDF to give way to a page. */
async function assertReachable(page: Target): Promise<void> {
  const reading = { read: 'document', part: 'title' } as const
  const [probe] = await Promise.allSettled([page.send('read', 'element.read', { reading }, { timeout: 1 })])
  if (probe.status === 'rejected' && hasCode(probe.reason, 'NavigationFailed', 'Unsupported')) throw probe.reason
}

export function pageEvidence(page: Target, isRetry = false): EvidenceSource {
  return {
    get label() {
      return page.tab.url
    },
    async tree(timeout) {
      await assertReachable(page)
      return treeWithRefs(page, { timeout })
    },
    async picture(timeout) {
      const { mode, fullPage } = screenshotSettingOf(page.tab.options)
      if (mode === 'off' || (mode === 'on-first-failure' && isRetry))
        throw new Error(`the option \`screenshot\` is '${mode}'`)
      await assertReachable(page)
      const options = { fullPage, maskSecrets: true, scale: 'css', timeout } as const
      try {
        return await takePicture(page, options)
      } catch (error) {
        if (!hasCode(error, 'WindowCovered')) throw error
        return takePicture(page, { ...options, mode: 'dom' })
      }
    },
  }
}
