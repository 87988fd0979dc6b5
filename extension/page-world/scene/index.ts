/** Observes drawing. It is registered only while some test uses `scene`, and does nothing outside that test's tabs. */
import { meet } from '../scene-meeting.ts'

/** As in the main bundle, the other modules' top-level code runs only when this is called. */
declare const require: (path: './install.ts') => typeof import('./install.ts')

meet({ install: (link) => require('./install.ts').install(link) })
