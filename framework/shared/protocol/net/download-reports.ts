import { messageOf } from '../../errors.ts'
import { drain } from './body-reading.ts'
import { MAX_DOWNLOAD_BYTES } from './orders.ts'
import type { ReportOf } from './page-reports.ts'
import { bytesPayload } from './payload.ts'

export type DownloadReport = ReportOf<'download' | 'downloadChunk' | 'downloadEnd'>

/** Ends the URL of the request for a link with `download`. A fragment reaches no server. */
export const LINK_DOWNLOAD = '#ridealong-download'

const CHUNK_BYTES = 1024 * 1024

interface FileToRead {
  id: string
  url: string
  name: string
  repeated?: true
  /** The size that the server has promised, for a stream that ends without an error when its connection breaks. */
  length?: number
}

/** Reads a file and reports it in parts. Past the cap it stops, and Node, which counts too, refuses the file. */
export async function reportDownload(
  { id, url, name, repeated, length = 0 }: FileToRead,
  open: () => Promise<Response>,
  report: (part: DownloadReport) => void,
): Promise<void> {
  let size = 0
  const take = (chunk: Uint8Array): boolean => {
    for (let at = 0; at < chunk.length; at += CHUNK_BYTES) {
      report({ is: 'downloadChunk', id, data: bytesPayload(chunk.subarray(at, at + CHUNK_BYTES), CHUNK_BYTES, true) })
    }
    return (size += chunk.length) <= MAX_DOWNLOAD_BYTES
  }
  const opening = open()
  const headers = (await opening.catch(() => undefined))?.headers
  const [contentType, disposition] = [headers?.get('content-type') ?? '', headers?.get('content-disposition') ?? '']
  report({ is: 'download', id, url: url.slice(0, 2000), name, contentType, disposition, repeated })
  try {
    const { ok, status, body } = await opening
    if (ok && body) await drain(body.getReader(), take)
    const shortfall = size < length ? `it broke off after ${size} of ${length} bytes` : undefined
    report({ is: 'downloadEnd', id, failure: ok ? shortfall : `the server answered ${status}` })
  } catch (error) {
    report({ is: 'downloadEnd', id, failure: messageOf(error) })
  }
}
