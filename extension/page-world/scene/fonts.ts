import { meaningsIn, PRIVATE_USE } from './cmap.ts'

/** By family, for the fonts that the page made from bytes. */
const meanings = new Map<string, Map<string, string>>()

function bare(family: string): string {
  return family.trim().replace(/^["']|["']$/g, '')
}

export function observeFonts(): void {
  window.FontFace = new Proxy(FontFace, {
    construct(native, args: [string, unknown], target) {
      const face = Reflect.construct(native, args, target) as FontFace
      const [family, source] = args
      const bytes = source instanceof ArrayBuffer ? new Uint8Array(source) : source
      const found =
        ArrayBuffer.isView(bytes) && meaningsIn(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength))
      if (found && found.size > 0) meanings.set(bare(String(family)), found)
      return face
    },
  })
}

/** The text as a person reads it in that font. */
export function legible(text: string, font: string): string {
  const known = PRIVATE_USE.test(text) && meanings.get(bare(/px (.*?)(?:,|$)/.exec(font)?.[1] ?? ''))
  const plain = known ? text.replace(/\p{Co}/gu, (character) => known.get(character) ?? '\ufffd') : text
  return plain.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
}
