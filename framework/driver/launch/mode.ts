import { RidealongError } from '../../shared/errors.ts'
import { isSetUp } from '../hub/home.ts'

export type BrowserMode = 'attach' | 'launch'

export function isCI(): boolean {
  return !['', '0', 'false'].includes(process.env.CI ?? '')
}

/** `RIDEALONG_BROWSER` wins over the option. */
export function chooseMode(option: string = 'auto'): BrowserMode {
  const choice = process.env.RIDEALONG_BROWSER || option
  if (choice === 'attach' || choice === 'launch') return choice
  if (choice === 'auto') return isSetUp() && !isCI() ? 'attach' : 'launch'
  throw new RidealongError(
    'InvalidOption',
    `RIDEALONG_BROWSER takes attach, launch or auto, not "${choice}"`,
    'The path of a browser goes in RIDEALONG_EXECUTABLE.',
  )
}
