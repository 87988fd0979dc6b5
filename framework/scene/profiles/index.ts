/** None of these has run on its live site: they follow what is known of each editor's structure. */
import type { SceneProfile } from '../profile.ts'
import { canva } from './canva.ts'
import { googleDocs } from './google-docs.ts'
import { googleSheets } from './google-sheets.ts'
import { googleSlides } from './google-slides.ts'

export const BUILT_IN_PROFILES: readonly SceneProfile[] = [canva, googleSheets, googleSlides, googleDocs]
