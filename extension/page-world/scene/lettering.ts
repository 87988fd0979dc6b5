/** Text on a canvas: where a call put it, what is left of it, and how pieces add up to lines. */
import { areaOf, intersect, unionOf } from '../../../framework/shared/tree/box.ts'
import { invert, mapBox, mapPoint, multiply, scaleOf, type Matrix } from '../../../framework/shared/tree/matrix.ts'
import type { Box } from '../../../framework/shared/tree/node.ts'
import { legible } from './fonts.ts'
import type { Lettering, Mark } from './mark.ts'
import { measure } from './scratch.ts'
import { boxOutline, newMark, type Paint } from './shapes.ts'

export interface TextCall {
  text: string
  x: number
  y: number
  maxWidth: number
  matrix: Matrix
  font: string
  align: CanvasTextAlign
  baseline: CanvasTextBaseline
  spacing: Lettering['spacing']
}

export interface Line {
  text: string
  box: Box
  marks: Mark[]
  /** The mark whose place it has in the order of painting. */
  first: Mark
}

interface Run extends Pick<Line, 'first' | 'marks'> {
  gaps: number[]
}

/** Distances along a line, in ems. */
const SPACE = 0.15
const MAX_OVERLAP = 0.4
const MAX_LETTER_GAP = 0.35
const MAX_WORD_GAP = 0.62
const SPACE_TOLERANCE = 0.04
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u

export function textMark(
  { text, x, y, maxWidth, matrix, font, align, baseline, spacing }: TextCall,
  paint: Paint,
): Mark[] {
  const metrics = measure(text, font, { ...spacing, textBaseline: baseline })
  const { width, actualBoundingBoxLeft: left, actualBoundingBoxAscent: ascent } = metrics
  if (!(maxWidth > 0) || !Number.isFinite(x + y)) return []
  const squeeze = Math.min(maxWidth / width, 1) || 1
  const byRight = align === 'right' || align === (spacing.direction === 'rtl' ? 'start' : 'end')
  const share = align === 'center' ? 0.5 : Number(byRight)
  const own = multiply(matrix, [squeeze, 0, 0, 1, x - share * width * squeeze, y])
  const size = Number(/([\d.]+)px/.exec(font)?.[1] ?? 10)
  const inked = {
    x: -left,
    y: -ascent,
    width: left + metrics.actualBoundingBoxRight,
    height: ascent + metrics.actualBoundingBoxDescent,
  }
  // A space has no ink, and still tells where a word ends.
  const ink = areaOf(inked) > 0 ? inked : { x: 0, y: -size / 4, width, height: size / 8 }
  const lettering = { text, font, spacing, matrix: own, ink, width, size, flows: share === 0 }
  return [
    { ...newMark('text', { outline: boxOutline(own, ink) }, { ...paint, hides: 0, lineWidth: 0 }, text), lettering },
  ]
}

function shareShown({ parts }: Mark, box: Box): number {
  return parts.reduce((sum, part) => sum + areaOf(intersect(part, box)), 0) / areaOf(box)
}

/** The stretches of characters of which at least half shows, each as a mark of its own. */
function remains(mark: Mark): Mark[] {
  const lettering = mark.lettering!
  const { text, font, spacing, matrix, ink } = lettering
  const whole = shareShown(mark, mapBox(matrix, ink))
  const characters = Array.from(text)
  if (whole > 0.999 || characters.length === 1 || RIGHT_TO_LEFT.test(text)) return whole >= 0.5 ? [mark] : []

  const stretches: { text: string; from: number; to: number }[] = []
  let [from, before] = [0, '']
  for (const character of characters) {
    const to = measure((before += character), font, spacing).width
    const last = stretches.at(-1)
    const joins = last?.to === from
    const shown = to > from ? shareShown(mark, mapBox(matrix, { ...ink, x: from, width: to - from })) >= 0.5 : joins
    if (shown && joins) Object.assign(last, { text: last.text + character, to })
    else if (shown) stretches.push({ text: character, from, to })
    from = to
  }
  return stretches.map((stretch) => {
    const width = stretch.to - stretch.from
    const own = multiply(matrix, [1, 0, 0, 1, stretch.from, 0])
    const box = intersect(mapBox(own, { ...ink, x: 0, width }), mark.box)
    return { ...mark, box, lettering: { ...lettering, text: stretch.text, matrix: own, width } }
  })
}

/** Where `next` starts, in ems from the start of `last` and along its line; `undefined` if it is of another size or tilt. */
function offsetOf(last: Lettering, next: Lettering): { along: number; across: number } | undefined {
  const ratio = (next.size * scaleOf(next.matrix)) / (last.size * scaleOf(last.matrix))
  const tilt = Math.atan2(next.matrix[1], next.matrix[0]) - Math.atan2(last.matrix[1], last.matrix[0])
  if (ratio < 0.7 || ratio > 1.4 || Math.abs(Math.sin(tilt / 2)) > 0.02) return undefined
  const { x, y } = mapPoint(invert(last.matrix), next.matrix[4], next.matrix[5])
  return { along: x / last.size, across: y / last.size }
}

function isGlyph({ text }: Lettering): boolean {
  return Array.from(text).length === 1
}

/** The gap in ems if `next` goes on where the run ends. Labels side by side are further apart, or placed by their middles. */
function gapAfter({ marks, gaps }: Run, next: Lettering): number | undefined {
  const last = marks.at(-1)!.lettering!
  const offset = last.flows && next.flows ? offsetOf(last, next) : undefined
  if (!offset || Math.abs(offset.across) > 0.1 || offset.along <= 0) return undefined
  const gap = offset.along - last.width / last.size
  if (gap < SPACE) return gap > -MAX_OVERLAP ? gap : undefined
  // Only after letters that stand close is a wide gap the space of a justified line, and not that of a row of digits.
  if (isGlyph(last) && isGlyph(next)) return gap < (gaps.length > 0 ? MAX_WORD_GAP : MAX_LETTER_GAP) ? gap : undefined
  const space = measure(' ', last.font, last.spacing).width / last.size
  return Math.abs(gap - space) < SPACE_TOLERANCE ? gap : undefined
}

/** A shadow or an outline that is drawn as the same text a little aside. */
function isEcho(last: Lettering, next: Lettering): boolean {
  const offset = last.text === next.text ? offsetOf(last, next) : undefined
  return offset !== undefined && Math.hypot(offset.along, offset.across) < Math.min(0.2, last.width / last.size / 2)
}

function toLine({ first, marks, gaps }: Run): Line {
  // Letters that are spaced out evenly are still one word.
  const spacedOut = gaps.length > 1 && marks.every((mark) => isGlyph(mark.lettering!))
  const usual = spacedOut ? Math.max(gaps.toSorted((a, b) => a - b)[Math.floor((gaps.length - 1) / 3)]!, 0) : 0
  const pieces = marks.map(({ lettering }, index) => {
    const space = index > 0 && gaps[index - 1]! - usual > SPACE ? ' ' : ''
    return space + legible(lettering!.text, lettering!.font)
  })
  const inked = marks.filter((_, index) => pieces[index]!.trim())
  return { text: pieces.join(''), box: unionOf(inked.map(({ box }) => box)), marks: inked, first }
}

/** Joins the pieces that were drawn one after another along one line, such as single glyphs. */
export function linesOf(marks: readonly Mark[]): Line[] {
  const runs: Run[] = []
  for (const mark of marks.filter(({ lettering }) => lettering)) {
    for (const piece of remains(mark)) {
      const run = runs.at(-1)
      const last = run?.marks.at(-1)?.lettering
      const gap = run && gapAfter(run, piece.lettering!)
      if (run && last && isEcho(last, piece.lettering!)) run.marks[run.marks.length - 1] = piece
      else if (run && gap !== undefined) {
        run.marks.push(piece)
        run.gaps.push(gap)
      } else runs.push({ first: mark, marks: [piece], gaps: [] })
    }
  }
  return runs.map(toLine).filter((line) => line.marks.length > 0)
}
