import type { KeyInput } from '../../../../framework/shared/protocol/device-events.ts'
import type { Point } from '../../../../framework/shared/tree/node.ts'
import { fireChange, fireInput, fireInputAndChange } from '../dispatch/fire.ts'

/** The size of Chrome's own thumb. That of a restyled one cannot be read. */
const THUMB = 16

let sliding: { slider: HTMLInputElement; from: string } | undefined

function limitsOf(slider: HTMLInputElement): { min: number; max: number } {
  const parse = (text: string, fallback: number): number => (text && Number.isFinite(+text) ? +text : fallback)
  const min = parse(slider.min, 0)
  return { min, max: Math.max(min, parse(slider.max, 100)) }
}

/** Chrome clamps the value and rounds it to a step. */
function setValue(slider: HTMLInputElement, value: number): boolean {
  const before = slider.value
  slider.value = String(Number(value.toPrecision(15)))
  return slider.value !== before
}

export async function stepSlider(slider: HTMLInputElement, { key }: KeyInput): Promise<boolean> {
  const { min, max } = limitsOf(slider)
  const step = slider.step === 'any' ? (max - min) / 100 : Number(slider.step) || 1
  const page = Math.max((max - min) / 10, step)
  const right = getComputedStyle(slider).direction === 'rtl' ? -step : step
  const changes: Record<string, number> = {
    ArrowUp: step,
    ArrowDown: -step,
    ArrowRight: right,
    ArrowLeft: -right,
    PageUp: page,
    PageDown: -page,
    Home: min - max,
    End: max - min,
  }
  const change = changes[key]
  if (change === undefined) return false
  if (setValue(slider, slider.valueAsNumber + change)) await fireInputAndChange(slider)
  return true
}

export async function slideTo({ x, y }: Point): Promise<void> {
  if (!sliding) return
  const { slider } = sliding
  const { left, top, width, height } = slider.getBoundingClientRect()
  const { direction, writingMode } = getComputedStyle(slider)
  const [along, length] = writingMode.startsWith('horizontal') ? [x - left, width] : [y - top, height]
  const fraction = (along - THUMB / 2) / (length - THUMB)
  const { min, max } = limitsOf(slider)
  if (setValue(slider, min + (max - min) * (direction === 'rtl' ? 1 - fraction : fraction))) await fireInput(slider)
}

export function grabSlider(slider: HTMLInputElement, point: Point): Promise<void> {
  sliding = { slider, from: slider.value }
  return slideTo(point)
}

export async function releaseSlider(): Promise<void> {
  const held = sliding
  sliding = undefined
  if (held && held.slider.value !== held.from) await fireChange(held.slider)
}
