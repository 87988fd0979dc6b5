import type { ErrorCode } from '../../../shared/errors.ts'

const WRONG_USAGE: ErrorCode[] = ['Usage', 'InvalidArgument', 'InvalidOption', 'InvalidSelector']
const NO_BROWSER: ErrorCode[] = [
  'BrowserGone',
  'BrowserNotConnected',
  'BrowserNotFound',
  'HubRefused',
  'LaunchFailed',
  'NoSession',
  'NotSetUp',
  'ProfileNotFound',
  'StoppedByUser',
]

export function exitCodeOf(code: ErrorCode): number {
  return WRONG_USAGE.includes(code) ? 2 : NO_BROWSER.includes(code) ? 3 : 1
}
