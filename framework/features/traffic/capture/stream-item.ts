import { inspect } from 'node:util'
import { redactor } from '../../../core/secrets/redactor.ts'
import { parseJson } from '../../../shared/json.ts'
import { parseLoosely } from '../content/content.ts'
import type { Exchange } from './exchange.ts'

interface Carried {
  /** JSON as its value, other text as a string, and a binary frame as bytes. */
  readonly data: unknown
  /** As it was sent. */
  readonly raw: string | Buffer
  /** Why `data` is not whole. */
  readonly gap: string | undefined
  /** Milliseconds since the epoch. */
  readonly time: number
}

/** A server-sent event. */
export interface TrafficEvent extends Carried {
  /** The URL of its stream or socket. */
  readonly url: string
  /** Its type. That is `message` if the server gave none. */
  readonly event: string
  /** The latest id that the server has given. */
  readonly id: string
}

/** A WebSocket frame, which has a `url`, or a BroadcastChannel message, which has a `channel`. */
export interface TrafficMessage extends Carried {
  /** The URL of its stream or socket. */
  readonly url: string | undefined
  /** The name of its BroadcastChannel. */
  readonly channel: string | undefined
  /** Whether the page sent it or received it. */
  readonly direction: 'sent' | 'received'
}

/** An event or a message. */
export class StreamItem implements TrafficEvent, TrafficMessage {
  event = 'message'
  id = ''
  direction: TrafficMessage['direction'] = 'received'
  channel: string | undefined
  gap: string | undefined
  /** The page has sent it when a timer fired. */
  timed: boolean | undefined

  constructor(
    readonly tab: number,
    /** The stream or the socket. A BroadcastChannel has none. */
    readonly source: Exchange | undefined,
    readonly time: number,
    public raw: string | Buffer,
  ) {}

  get url(): string {
    return this.source?.url ?? ''
  }

  get data(): unknown {
    if (typeof this.raw !== 'string' || this.gap) return this.raw
    return this.channel === undefined ? parseLoosely(this.raw) : parseJson(this.raw)
  }

  toJSON(): unknown {
    const { url, channel, event, id, direction, data, gap, time } = this
    const where = channel === undefined ? { url } : { channel }
    const isEvent = this.source && this.source.type !== 'websocket'
    return redactor.data({ ...where, ...(isEvent ? { event, id } : { direction }), data, ...(gap && { gap }), time })
  }

  [inspect.custom](): unknown {
    return this.toJSON()
  }
}
