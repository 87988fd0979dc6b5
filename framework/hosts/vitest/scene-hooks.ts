import { readFile } from 'node:fs/promises'
import type { TestContext } from 'vitest'

const ASKS_FOR_SCENE = /\(\s*\{[^{}]*\bscene\b[^{}]*\}/

const files = new WeakMap<object, Promise<boolean>>()

/**
 * Whether a `beforeEach` is opening the page for a test that may use `scene`. Drawing has to be observed from a page's
 * start, but Vitest sets a test's own fixtures up after its hooks and does not tell which they are. The file's text does.
 */
export function hookPreparesScene({ file, result }: TestContext['task']): Promise<boolean> {
  if (result?.hooks?.beforeEach !== 'run') return Promise.resolve(false)
  const asks =
    files.get(file) ??
    readFile(file.filepath, 'utf8').then(
      (source) => ASKS_FOR_SCENE.test(source),
      // A file that a plugin made up has no text.
      () => false,
    )
  files.set(file, asks)
  return asks
}
