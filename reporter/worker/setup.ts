/** A setup file. Vitest evaluates it afresh for each spec file, before the user's own. */
import { guardOutput } from './redacted-output.ts'

guardOutput()
