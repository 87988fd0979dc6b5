import type { Target } from '../../framework/page/target.ts'
import { hasCode } from '../../framework/protocol/errors.ts'
import { takePicture } from '../../framework/screenshot/take.ts'
import type { Witness } from '../../framework/steps/evidence.ts'

export function pageWitness(page: Target): Witness {
  return {
    get label() {
      return page.tab.url
    },
    tree: (timeout) => page.send('read the tree of', 'element.tree', { steady: false }, { timeout }),
    async picture(timeout) {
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
