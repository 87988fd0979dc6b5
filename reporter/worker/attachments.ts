import { isUtf8 } from 'node:buffer'
import { readFile, stat } from 'node:fs/promises'
import { relative } from 'node:path'
import { messageOf } from '../../framework/shared/errors.ts'
import type { AttachmentRecord } from '../model/model.ts'
import type { Assets } from './assets.ts'
import { cleanStart } from './clean.ts'

/** A file or a text that is attached to a test, and shown in the report. */
export interface Attachment {
  /** Its name in the report. */
  name: string
  /** Its type, such as `image/png`. */
  contentType: string
  /** The file that holds it. */
  path?: string
  /** Its content, if it is in no file. */
  body?: Buffer
}

export interface ReadAttachment {
  name: string
  bytes?: Buffer
  note?: string
}

const MAX_BYTES = 20_000_000
const MAX_TEXT = 64_000

export async function readAttachment({ name, path, body }: Attachment, root: string): Promise<ReadAttachment> {
  if (path === undefined) return { name, bytes: Buffer.from(body ?? '') }
  try {
    const bytes = (await stat(path)).size > MAX_BYTES ? undefined : await readFile(path)
    return { name, bytes, note: relative(root, path) }
  } catch (error) {
    return { name, note: messageOf(error) }
  }
}

/** A PNG, a WebM video and text are shown. Other bytes could hold a secret that cannot be found, so the report only names their file. */
export function toAttachmentRecord({ name, bytes, note }: ReadAttachment, assets: Assets): AttachmentRecord {
  return {
    name: cleanStart(String(name), 200),
    note: note && cleanStart(note, 1000),
    picture: bytes?.toString('latin1', 0, 4) === '\x89PNG' ? assets.picture(bytes) : undefined,
    video: bytes?.toString('hex', 0, 4) === '1a45dfa3' ? assets.video(bytes) : undefined,
    text: bytes && isUtf8(bytes) ? cleanStart(bytes.toString(), MAX_TEXT) : undefined,
  }
}
