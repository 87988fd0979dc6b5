/** Works out which of all that was drawn on a canvas still shows. */
import { areaOf, holdsBox, overlaps, unionOf } from '../../../framework/shared/tree/box.ts'
import type { Box } from '../../../framework/shared/tree/node.ts'
import { fillsPoint, merged, subtract, type Mark } from './mark.ts'

/** `erase` takes away and leaves nothing, and `under` goes behind all else. */
export type Blend = 'over' | 'under' | 'erase'

/** One call. Its marks are worked out only if the next frame's clearing does not come first. */
export interface Stroke {
  blend: Blend
  /** How many plain marks' worth of memory it holds on to; by default 1. */
  bulk?: number
  marks(): readonly Mark[]
}

const MIN_PENDING = 4000
/** What a canvas that is never cleared may hold, counted in the points of its outlines. */
const MAX_WEIGHT = 1_000_000
const MARK_WEIGHT = 15
/** Below this, what is under veils cannot be made out. */
const FAINT = 0.05
/** A caret, a rule or a line through a word hides none of it. */
const THIN = 4
const CELL = 64
const MAX_CELLS = 25

function cellsOf({ x, y, width, height }: Box): number[] | undefined {
  const [left, top] = [Math.floor(x / CELL), Math.floor(y / CELL)]
  const [columns, rows] = [Math.floor((x + width) / CELL) - left + 1, Math.floor((y + height) / CELL) - top + 1]
  if (columns * rows > MAX_CELLS) return undefined
  return Array.from({ length: columns * rows }, (_, i) => (top + Math.floor(i / columns)) * 4096 + left + (i % columns))
}

/** A shape is taken to cover a mark if it covers nine points of the box around what is left of it. */
function covers(cover: Mark, mark: Mark): boolean {
  const box = unionOf(mark.parts)
  if (!holdsBox(cover.box, box, 0.5)) return false
  const fills = (x: number, y: number): boolean => fillsPoint(cover, { x, y })
  const steps = [0.02, 0.5, 0.98]
  return steps.every((u) => steps.every((v) => fills(box.x + u * box.width, box.y + v * box.height)))
}

/** What is left of `mark` once `cover` is on top of it, or has been erased. */
function below(cover: Mark, mark: Mark, erase: boolean): Mark | undefined {
  if (cover.hides < 1 || !cover.solid) {
    const whole = cover.solid ? cover.solid.some((box) => holdsBox(box, mark.box, 0.5)) : covers(cover, mark)
    if (!whole && cover.key !== mark.key) return mark
    const strength = mark.strength * (1 - cover.hides)
    if (strength >= FAINT) return { ...mark, strength }
    // A fill leaves the outer half of an earlier stroke.
    return whole || erase || !mark.stroke ? undefined : mark
  }
  const holes = erase
    ? cover.solid
    : cover.solid.filter((box) => Math.min(box.width, box.height) >= THIN || holdsBox(box, mark.box, 0.5))
  const parts = holes.reduce(subtract, [...mark.parts])
  if (parts.length === 0) return undefined
  if (!erase) return { ...mark, parts }
  return { ...mark, parts, box: unionOf(parts), solid: mark.solid && holes.reduce(subtract, [...mark.solid]) }
}

/** Marks in the order of their painting, with an index by place. */
class Layers {
  readonly marks: (Mark | undefined)[] = []
  readonly behind = new Set<number>()
  readonly #cells = new Map<number, number[]>()
  readonly #large: number[] = []
  readonly #byKey = new Map<string, number>()

  add(mark: Mark, under = false): void {
    const twin = this.#byKey.get(mark.key) ?? -1
    const old = this.marks[twin]
    if (old) this.marks[twin] = undefined
    const whole = old ? merged(old, mark) : mark
    const index = this.marks.push(whole) - 1
    if (under) this.behind.add(index)
    this.#byKey.set(mark.key, index)
    const cells = cellsOf(whole.box)
    if (!cells) this.#large.push(index)
    for (const cell of cells ?? []) {
      if (!this.#cells.get(cell)?.push(index)) this.#cells.set(cell, [index])
    }
  }

  cover(cover: Mark, erase: boolean): void {
    const cells = cellsOf(cover.box)
    const near = cells
      ? new Set([...this.#large, ...cells.flatMap((cell) => this.#cells.get(cell) ?? [])])
      : this.marks.keys()
    for (const index of near) {
      const mark = this.marks[index]
      if (mark && overlaps(mark.box, cover.box)) this.marks[index] = below(cover, mark, erase)
    }
  }

  get ordered(): Mark[] {
    const back = [...this.behind].reverse().map((index) => this.marks[index])
    return [...back, ...this.marks.filter((_, index) => !this.behind.has(index))].filter((mark) => mark !== undefined)
  }
}

function weightOf(mark: Mark): number {
  return mark.outline.reduce((sum, points) => sum + points.length, MARK_WEIGHT)
}

export class DisplayList {
  /** More was drawn, with no clearing, than is kept. */
  overflowed = false
  #marks: readonly Mark[] = []
  #pending: Stroke[] = []
  #pendingBulk = 0

  clear(): void {
    this.overflowed = false
    this.#marks = []
    this.#pending = []
    this.#pendingBulk = 0
  }

  add(stroke: Stroke): void {
    this.#pending.push(stroke)
    this.#pendingBulk += stroke.bulk ?? 1
    if (this.#pendingBulk > Math.max(MIN_PENDING, this.#marks.length)) this.#settle()
  }

  /** From the back to the front. The array is never changed afterwards. */
  get marks(): readonly Mark[] {
    if (this.#pending.length > 0) this.#settle()
    return this.#marks
  }

  #settle(): void {
    this.#pendingBulk = 0
    const layers = new Layers()
    for (const mark of this.#marks) layers.add(mark)
    for (const stroke of this.#pending.splice(0)) {
      for (const mark of stroke.marks()) {
        if (stroke.blend !== 'under' && mark.hides > 0) layers.cover(mark, stroke.blend === 'erase')
        if (stroke.blend !== 'erase' && areaOf(mark.box) > 0) layers.add(mark, stroke.blend === 'under')
      }
    }
    this.#marks = this.#withinBudget(layers.ordered)
  }

  /** The oldest go first, and shapes before text. */
  #withinBudget(marks: Mark[]): Mark[] {
    let excess = marks.reduce((sum, mark) => sum + weightOf(mark), 0) - MAX_WEIGHT
    if (excess <= 0) return marks
    this.overflowed = true
    const keeps = (mark: Mark): boolean => {
      if (excess <= 0) return true
      excess -= weightOf(mark)
      return false
    }
    return marks.filter((mark) => mark.role === 'text' || keeps(mark)).filter(keeps)
  }
}
