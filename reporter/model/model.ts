/** What a report holds. The worker, the main process and the page share it, so it imports neither Node nor the DOM. */

/** Of a `Delivery`, which blob reports carry from one machine to another. */
export const FORMAT_VERSION = 1

/** A file's content hash and extension. */
export type AssetId = string

export interface SourceLocation {
  /** From the project's root, with forward slashes. */
  file: string
  line: number
}

/** The page at one moment of a traced test. */
export interface View {
  url: string
  /** A `PageSnapshot`, as JSON. */
  snapshot: AssetId
  /** Aria-snapshot YAML. */
  tree: AssetId
  /** The step's target is in it. */
  marked: boolean
}

export interface ComparisonRecord {
  name: string
  actual: AssetId
  expected?: AssetId
  diff?: AssetId
}

/** Each `start` and `time` below is in milliseconds from the start of the attempt. */
export interface StepRecord {
  kind: 'action' | 'assertion' | 'group'
  title: string
  /** How many groups hold it. */
  depth: number
  start: number
  duration: number
  outcome: 'passed' | 'failed' | 'unfinished'
  place?: SourceLocation
  error?: string
  /** What a reader should know of how it went, such as that a baseline was written. */
  notes?: string[]
  comparison?: ComparisonRecord
  before?: View
  after?: View
}

export interface BodyRecord {
  text?: string
  /** As it was sent, where `text` is laid out for reading. */
  raw?: string
  /** Why `text` is missing or short. */
  note?: string
}

export interface MessageRecord {
  time: number
  step?: number
  /** `sent`, `received`, or the name of a server-sent event. */
  label: string
  data: BodyRecord
}

/** A request, or with the method `CHANNEL` a BroadcastChannel. */
export interface RequestRecord {
  start: number
  /** The action that was the latest when it began. */
  step?: number
  type: string
  method: string
  url: string
  duration?: number
  status?: number
  failure?: string
  stubbed?: boolean
  headers?: Record<string, string>
  responseHeaders?: Record<string, string>
  body?: BodyRecord
  response?: BodyRecord
  messages?: MessageRecord[]
}

export interface LogRecord {
  time: number
  step?: number
  from: 'page' | 'spec'
  /** A console method's name, or `pageerror` for what a page did not catch. */
  level: string
  text: string
}

/** What a page or an app showed when the test failed. */
export interface FailureView {
  label: string
  picture?: AssetId
  tree?: string
  /** What could not be taken, and why. */
  notes: string[]
}

/** A note on a test, which the report shows. */
export interface Annotation {
  /** Its kind, such as `issue` or `slow`. */
  type: string
  /** Its text. */
  description?: string
}

/** What a test has attached. */
export interface AttachmentRecord extends BodyRecord {
  name: string
  picture?: AssetId
  video?: AssetId
}

export interface AttemptRecord {
  /** Milliseconds since the epoch. */
  start: number
  duration: number
  /** Vitest keeps one list of errors for all of a test's attempts. This is where this one's begin. */
  firstError: number
  /** Who its contexts were. Each completes "ran as …". */
  ranAs?: string[]
  annotations?: Annotation[]
  attachments?: AttachmentRecord[]
  steps: StepRecord[]
  /** How many steps had begun when it failed. The rest are its hooks', or follow a soft assertion. */
  failedAfter?: number
  requests: RequestRecord[]
  logs: LogRecord[]
  sights: FailureView[]
  /** What was left out. */
  notes: string[]
}

/** Where the secrets are in a source file. Positions can go where the values must not. */
export interface SourceSecrets {
  file: string
  /** Of the text that the positions refer to. */
  length: number
  spans: [start: number, end: number][]
}

/** What a worker sends with the result of a test or a suite. It is already redacted. */
export interface Delivery {
  version: number
  /** By task id, the names of it and its suites that hold a secret which was learnt after collection. */
  names?: Record<string, string>
  sources?: SourceSecrets[]
  /** Of a file that ran in a shard, such as `1/3`. */
  shard?: string
  browsers?: string[]
  attempts?: AttemptRecord[]
  /** A PNG as base64, anything else as text. */
  assets?: Record<AssetId, string>
}

export interface ErrorRecord {
  name: string
  message: string
  diff?: string
  /** The user's own frames, innermost first. */
  stack: SourceLocation[]
}

export interface Attempt extends Omit<AttemptRecord, 'firstError'> {
  errors: ErrorRecord[]
}

export type Outcome = 'failed' | 'flaky' | 'passed' | 'skipped'

/** What the list shows of a test. A file or a suite that failed outside its tests is listed as one too. */
export interface TestSummary {
  id: string
  project: string
  place: SourceLocation
  /** The names of its suites, then its own. */
  titles: string[]
  outcome: Outcome
  duration: number
  /** The first line of its error. */
  headline?: string
  /** What a search also reads: its errors in full, and its pages and requests. */
  searchText?: string
}

export interface TestDetail {
  attempts: Attempt[]
  /** The lines around each place, by file and line number. */
  sources: Record<string, Record<number, string>>
  /** Its annotations, and why it was skipped. */
  notes: string[]
  /** For a test that failed at least once: its file in the report's folder, and that file's text. */
  markdown?: { path: string; text: string }
}

export interface RunSummary {
  start: number
  duration: number
  browsers: string[]
  interrupted: boolean
  /** The shards that a merge has no results from, such as `2/3`. */
  missingShards?: string[]
  tests: TestSummary[]
}

export interface Report extends Omit<RunSummary, 'tests'> {
  tests: { summary: TestSummary; detail: TestDetail }[]
  assets: Map<AssetId, string>
}
