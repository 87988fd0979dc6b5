import { BufferTarget, EncodedPacket, EncodedVideoPacketSource, Output, WebMOutputFormat } from 'mediabunny'
import type { Size } from '../../shared/tree/node.ts'

export interface VideoFrame {
  /** Milliseconds since the epoch. */
  time: number
  webp: Buffer
}

/** The last frame stays for this long, so that a player does not end before it has shown it. */
const LAST_FRAME_MS = 1000

/** https://developers.google.com/speed/webp/docs/riff_container */
function keyFrameOf(webp: Buffer): Buffer {
  for (let at = 12; ;) {
    const size = webp.readUInt32LE(at + 4)
    if (webp.toString('latin1', at, at + 4) === 'VP8 ') return webp.subarray(at + 8, at + 8 + size)
    at += 8 + size + (size % 2)
  }
}

/** Each frame is shown until the next. There has to be one. */
export async function toWebm(frames: VideoFrame[], { width, height }: Size): Promise<Buffer> {
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() })
  const track = new EncodedVideoPacketSource('vp8')
  output.addVideoTrack(track)
  await output.start()
  const [first, last] = [frames[0]!, frames.at(-1)!]
  const all = [...frames, { ...last, time: last.time + LAST_FRAME_MS }]
  const decoderConfig = { codec: 'vp8', codedWidth: width, codedHeight: height }
  for (const [index, { time, webp }] of all.entries()) {
    const duration = (all[index + 1]?.time ?? time) - time
    const packet = new EncodedPacket(keyFrameOf(webp), 'key', (time - first.time) / 1000, duration / 1000)
    await track.add(packet, { decoderConfig })
  }
  await output.finalize()
  return Buffer.from(output.target.buffer!)
}
