/** Makes each refused member of the runner's classes fail with its reason. */
import { addRefusals } from '../../fixtures/page/lacking.ts'
import { TestInfo } from './test-info.ts'

addRefusals({ TestInfo })
