import { createHash } from 'node:crypto'
import type { AssetId } from '../model/model.ts'

/** The pictures, videos and snapshots of one test. They are named by their content, so a repeat costs nothing. */
export class Assets {
  readonly all: Record<AssetId, string> = {}

  picture(png: Uint8Array): AssetId {
    return this.#add(Buffer.from(png).toString('base64'), 'png')
  }

  video(webm: Uint8Array): AssetId {
    return this.#add(Buffer.from(webm).toString('base64'), 'webm')
  }

  /** `text` has to be redacted already. */
  text(text: string): AssetId {
    return this.#add(text, 'js')
  }

  #add(content: string, extension: string): AssetId {
    const id = `${createHash('sha256').update(content).digest('hex').slice(0, 20)}.${extension}`
    this.all[id] = content
    return id
  }
}
