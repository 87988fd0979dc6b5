/** Reads a font's character map: https://learn.microsoft.com/typography/opentype/spec/cmap */

export const PRIVATE_USE = /\p{Co}/u

const CMAP_TAG = 0x636d6170
const MAX_CODES = 200_000

function* format4(font: DataView, at: number): Generator<[code: number, glyph: number]> {
  const length = font.getUint16(at + 6)
  for (let segment = 0; segment < length; segment += 2) {
    const field = (array: number): number => at + 16 + array * length + segment
    const [end, start] = [font.getUint16(at + 14 + segment), font.getUint16(field(1))]
    const [delta, offset] = [font.getUint16(field(2)), font.getUint16(field(3))]
    for (let code = start; code <= end && code < 0xffff; code++) {
      const base = offset === 0 ? code : font.getUint16(field(3) + offset + 2 * (code - start))
      if (offset === 0 || base !== 0) yield [code, (base + delta) & 0xffff]
    }
  }
}

function* format12(font: DataView, at: number): Generator<[code: number, glyph: number]> {
  for (let group = 0; group < font.getUint32(at + 12); group++) {
    const [start = 0, end = 0, glyph = 0] = [16, 20, 24].map((field) => font.getUint32(at + field + 12 * group))
    for (let code = start; code <= Math.min(end, 0x10ffff); code++) yield [code, glyph + code - start]
  }
}

function* mappings(font: DataView): Generator<[code: number, glyph: number]> {
  for (let table = 0; table < font.getUint16(4); table++) {
    if (font.getUint32(12 + 16 * table) !== CMAP_TAG) continue
    const cmap = font.getUint32(20 + 16 * table)
    for (let record = 0; record < font.getUint16(cmap + 2); record++) {
      const at = cmap + font.getUint32(cmap + 8 + 8 * record)
      if (font.getUint16(at) === 4) yield* format4(font, at)
      if (font.getUint16(at) === 12) yield* format12(font, at)
    }
  }
}

/**
 * For each private-use character of a font, the ordinary one that has the same glyph. A document viewer draws with
 * private codes so that the browser shapes nothing, and its fonts still say what the glyphs mean.
 */
export function meaningsIn(font: DataView): Map<string, string> {
  const ordinary = new Map<number, string>()
  const hidden: [string, number][] = []
  let count = 0
  try {
    for (const [code, glyph] of mappings(font)) {
      if (++count > MAX_CODES) break
      const character = String.fromCodePoint(code)
      if (PRIVATE_USE.test(character)) hidden.push([character, glyph])
      else if (glyph !== 0 && !ordinary.has(glyph)) ordinary.set(glyph, character)
    }
  } catch (error) {
    // A compressed or a cut font ends early.
    if (!(error instanceof RangeError)) throw error
  }
  return new Map(
    hidden.flatMap(([character, glyph]) => (ordinary.has(glyph) ? [[character, ordinary.get(glyph)!]] : [])),
  )
}
