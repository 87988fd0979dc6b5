/** The specs of stubs, archives and downloads once more, in the ways that remain without the debugger. */
import { test } from 'ridealong'

test.use({ allowDebugger: false })

for (const name of ['control', 'downloads', 'har', 'service-worker'])
  test.describe(name, () => import(`./${name}.spec.ts`))
