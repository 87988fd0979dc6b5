/** Says how a request or a frame differs from the recorded one that comes closest. */
import { holdsOnlySecrets, isSecretName } from '../../../core/secrets/names.ts'
import { REDACTED } from '../../../core/secrets/redactor.ts'
import { printable } from '../match/nearest.ts'
import { show } from '../match/subset.ts'
import type { Mismatch } from './compare.ts'

const SHOWN = 5
/** How much of two long texts is shown before they part. */
const LEAD = 30

export function describeMismatches(found: Mismatch[]): string[] {
  const lines = found.slice(0, SHOWN).map(({ path, recorded, asked }) => {
    const names = path.split(/[.[]/)
    const isHidden = isSecretName(names.at(-1) ?? '') || names.some(holdsOnlySecrets)
    const shown = (it: unknown): string => {
      if (it === undefined) return 'nothing'
      return isHidden ? REDACTED : show(it instanceof Buffer ? it.toString().replace(/[^ -~]+/g, ' ') : it, Infinity)
    }
    const [before, now] = [shown(recorded), shown(asked)]
    let same = 0
    while (same < before.length && before[same] === now[same]) same++
    const cut = (text: string): string => printable(same > 2 * LEAD ? `…${text.slice(same - LEAD)}` : text, 120)
    return `${printable(path, 100)}: recorded ${cut(before)}, now ${cut(now)}`
  })
  return found.length > SHOWN ? [...lines, `and ${found.length - SHOWN} more differences`] : lines
}

/** The candidate with the lowest `distance`, and of equals the first. */
export function closest<T>(candidates: readonly T[], distance: (candidate: T) => number): T | undefined {
  const ranked = candidates.map((candidate) => ({ candidate, distance: distance(candidate) }))
  return ranked.sort((a, b) => a.distance - b.distance)[0]?.candidate
}
