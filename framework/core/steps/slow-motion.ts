import { pause } from '../../shared/signal.ts'
import type { StepObserver } from './scope.ts'

/** The steps that a person can see happen: input and navigation. */
const SEEN =
  /^(?:(?:double-)?click|tap|hover|drag|drop|(?:un)?check|fill|clear (?!cookies|permissions)|press|release|hold|type|insert|select|set the files|focus|blur|dispatch|scroll|move|turn|choose|go (?:to|back|forward)|reload)\b/

/** The option `slowMo`. It waits after a step, since a wait before one would let the spec's next line overtake it. */
export function slowMotion(ms: number): StepObserver {
  return {
    ended: ({ kind, title, error }) =>
      kind === 'action' && error === undefined && SEEN.test(title) ? pause(ms) : undefined,
  }
}
