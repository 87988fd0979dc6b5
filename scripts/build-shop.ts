/** Builds the fixture shop into a folder that a reader of the tutorial copies, runs and edits. */
import { copyFileSync } from 'node:fs'
import { build, type Plugin } from 'esbuild'
import { writeNotices } from './licence-notices.ts'

const SOURCE = 'fixtures-sites/shop'
const REACT = `export { useEffect, useRef, useState } from 'react'
export { createRoot } from 'react-dom/client'
export { Fragment, jsx, jsxs } from 'react/jsx-runtime'`
/** The server's packages are CommonJS. */
const REQUIRE = "import { createRequire } from 'node:module'\nconst require = createRequire(import.meta.url)"

/** Keeps React out of the file that the reader edits. */
const reactBeside: Plugin = {
  name: 'react-beside',
  setup: (builder) => builder.onResolve({ filter: /^react/ }, () => ({ path: './react.js', external: true })),
}

export async function buildShop(folder: string): Promise<void> {
  const common = { bundle: true, format: 'esm', metafile: true, charset: 'utf8', logLevel: 'warning' } as const
  const pages = `${folder}/public/shop`
  const builds = await Promise.all([
    build({
      ...common,
      entryPoints: [`${SOURCE}/standalone.ts`],
      outfile: `${folder}/server.mjs`,
      platform: 'node',
      banner: { js: REQUIRE },
    }),
    build({
      ...common,
      entryPoints: [`${SOURCE}/main.tsx`],
      outfile: `${pages}/main.js`,
      jsx: 'automatic',
      jsxSideEffects: true,
      plugins: [reactBeside],
    }),
    build({ ...common, stdin: { contents: REACT, resolveDir: '.' }, outfile: `${pages}/react.js`, minify: true }),
  ])
  copyFileSync(`${SOURCE}/index.html`, `${pages}/index.html`)
  writeNotices(
    `${folder}/NOTICES.txt`,
    builds.flatMap(({ metafile }) => Object.keys(metafile.inputs)),
  )
}
