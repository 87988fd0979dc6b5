/** Codes are stable: users match on `error.code`. */
export type ErrorCode =
  // Setting up and connecting
  | 'BrowserGone'
  | 'BrowserNotConnected'
  | 'BrowserNotFound'
  | 'HubRefused'
  | 'InvalidOption'
  | 'LaunchFailed'
  | 'NotSetUp'
  | 'PortTaken'
  | 'ProfileNotFound'
  | 'SignedOut'
  | 'SiteFailed'
  | 'StoppedByUser'
  | 'VersionMismatch'
  // Steps
  | 'AmbiguousLocator'
  | 'DialogOpen'
  | 'CorruptBaseline'
  | 'ElementCovered'
  | 'ElementNotFound'
  | 'ElementNotReady'
  | 'EvaluateFailed'
  | 'FrameDetached'
  | 'InvalidArgument'
  | 'InvalidSelector'
  | 'InvalidTree'
  | 'NavigationFailed'
  | 'NotAwaited'
  | 'OriginNotAllowed'
  | 'PageClosed'
  | 'PageCrashed'
  | 'PageUnresponsive'
  | 'StaleRef'
  | 'ProfileMismatch'
  | 'SceneUnreadable'
  | 'TabNotOwned'
  | 'TestEnded'
  | 'Aborted'
  | 'Timeout'
  | 'WindowCovered'
  | 'WrongElement'
  // The command line
  | 'Forbidden'
  | 'NoSession'
  | 'RequestNotFound'
  | 'TabNotFound'
  | 'Unauthorized'
  | 'Usage'
  // Traffic
  | 'BodyUnavailable'
  | 'DownloadFailed'
  | 'InvalidArchive'
  | 'InvalidHar'
  | 'NotInArchive'
  | 'RequestFailed'
  // Native apps
  | 'ActionRefused'
  | 'AppNotAllowed'
  | 'AppNotFound'
  | 'AppNotOwned'
  | 'AppQuit'
  | 'AppUnresponsive'
  | 'BridgeCrashed'
  | 'BridgeUnavailable'
  | 'CommandFailed'
  | 'NotFrontmost'
  | 'PermissionMissing'
  | 'StaleElement'
  // Recording
  | 'FileChanged'
  | 'FileExists'
  | 'InvalidRecording'
  // Anywhere
  | 'BadMessage'
  | 'Internal'
  | 'Unsupported'

/** An error as it crosses a socket, a port or a pipe. */
export interface WireError {
  code: ErrorCode
  message: string
}

/** Every error of ours: a first line that says what failed, then indented lines with the cause and the remedy. */
export class RidealongError extends Error {
  /** The kind of error. It stays the same from release to release. */
  readonly code: ErrorCode

  constructor(code: ErrorCode, summary: string, ...details: (string | undefined)[]) {
    const lines = details.flatMap((detail) => (detail ? detail.split('\n') : []))
    super([summary, ...lines.map((line) => `  ${line}`)].join('\n'))
    this.name = code
    this.code = code
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is RidealongError {
  return error instanceof RidealongError && codes.includes(error.code)
}

export function toWireError(error: unknown): WireError {
  return { code: error instanceof RidealongError ? error.code : 'Internal', message: messageOf(error) }
}

export function fromWireError({ code, message }: WireError): RidealongError {
  return new RidealongError(code, message)
}

/** `5 s`, `1.5 s` or `300 ms`. */
export function formatDuration(ms: number): string {
  return ms >= 1000 ? `${Number((ms / 1000).toFixed(1))} s` : `${Math.round(ms)} ms`
}
