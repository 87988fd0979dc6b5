/** A font that a script makes does not say where it came from, so for a trace its source is noted as it is made. */
import type { PageFeature } from './link.ts'

const MAX_BYTES = 3 * 1024 * 1024

function sourceOf(source: unknown): string | undefined {
  if (typeof source === 'string') return source
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source as ArrayBuffer)
  if (bytes.length > MAX_BYTES) return undefined
  let binary = ''
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192))
  return `url("data:font/woff2;base64,${btoa(binary)}")`
}

export const fonts: PageFeature<true> = (_on, link) => {
  const sources = new WeakMap<FontFace, string | undefined>()
  window.FontFace = new Proxy(FontFace, {
    construct(target, args: unknown[], newTarget) {
      const face = Reflect.construct(target, args, newTarget) as FontFace
      sources.set(face, sourceOf(args[1]))
      return face
    },
  })
  link.handle('fontFaces', () =>
    [...document.fonts]
      .filter((face) => face.status === 'loaded' && sources.get(face))
      .map((face) => {
        const family = JSON.stringify(face.family.replace(/^"(.*)"$/, '$1'))
        return `@font-face { font-family: ${family}; src: ${sources.get(face)}; font-style: ${face.style};
          font-weight: ${face.weight}; font-stretch: ${face.stretch}; unicode-range: ${face.unicodeRange} }`
      })
      .join('\n'),
  )
}
