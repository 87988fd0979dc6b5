import { treeWithRefs } from '../../framework/page/reading/tree.ts'
import type { Target } from '../../framework/page/target.ts'
import { hasCode } from '../../framework/protocol/errors.ts'
import { takePicture } from '../../framework/screenshot/take.ts'
import type { Witness } from '../../framework/steps/evidence.ts'

/** Any command would spend its whole time waiting for an error page or a PDF to give way to a page. */
async function assertReachable(page: Target): Promise<void> {
  const reading = { read: 'document', part: 'title' } as const
  const [probe] = await Promise.allSettled([page.send('read', 'element.read', { reading }, { timeout: 1 })])
  if (probe.status === 'rejected' && hasCode(probe.reason, 'NavigationFailed', 'Unsupported')) throw probe.reason
}

export function pageWitness(page: Target): Witness {
  return {
    get label() {
      return page.tab.url
    },
    async tree(timeout) {
      await assertReachable(page)
      return treeWithRefs(page, { timeout })
    },
    async picture(timeout) {
      await assertReachable(page)
      const options = { maskSecrets: true, scale: 'css', timeout } as const
      try {
        return await takePicture(page, options)
      } catch (error) {
        if (!hasCode(error, 'WindowCovered')) throw error
        return takePicture(page, { ...options, mode: 'dom' })
      }
    },
  }
}
