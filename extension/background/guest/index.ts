/** What keeps a run and the person's profile apart. Each module adds its own hooks for a tab. */
import './http-cache.ts'
import './stacking.ts'
import './visits.ts'

export { resumeAutofill } from './autofill.ts'
