import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'

const OWN_FOLDER = dirname(fileURLToPath(import.meta.url)).replaceAll('\\', '/')
const TEST_LIBRARY = /node_modules\/(?:chai|vitest|@vitest)\//

/** Where a spec called us. It has to be made before the first `await`, after which the caller's frames are gone. */
export class CallSite {
  readonly #origin = new Error()

  /** The stack's frames without our own, so that the first one is the spec's line. Not yet source-mapped. */
  get frames(): string[] {
    const lines = (this.#origin.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line))
    const foreign = lines.filter((line) => !decodePath(line).includes(OWN_FOLDER))
    // A matcher is called through chai.
    return foreign.slice(
      Math.max(
        foreign.findIndex((line) => !TEST_LIBRARY.test(decodePath(line))),
        0,
      ),
    )
  }

  /** Makes `error` point at this place. */
  blame<E extends Error>(error: E): E {
    error.stack = [`${error.name}: ${error.message}`, ...this.frames].join('\n')
    return error
  }
}

function decodePath(frame: string): string {
  return frame.includes('file://') ? decodeURI(frame) : frame.replaceAll('\\', '/')
}
