/** Writes `docs/reference.md`. With `--check` it fails instead if that is stale. Either way, all must have hover text. */
import { readFileSync, writeFileSync } from 'node:fs'
import { readPublicApi, type Described, type Member } from './public-api.ts'
import { renderReference } from './render.ts'

const PAGE = 'docs/reference.md'

/** Its name and its members' texts say all that there is to say. */
function isMereList({ name }: Described): boolean {
  return /(?:Options|Events|Match)$/.test(name)
}

function within(members: Member[]): Described[] {
  return members.flatMap((member) => [member, ...within(member.fields)])
}

const entries = readPublicApi()
const bare = entries
  .flatMap((entry) => [...(isMereList(entry) ? [] : [entry]), ...within(entry.members)])
  .filter(({ text }) => text === '')
const places = [...new Set(bare.map(({ place, name }) => `${place} ${name}`))].sort((a, b) =>
  a.localeCompare(b, 'en', { numeric: true }),
)
if (places.length > 0) {
  console.error(
    `${places.join('\n')}\nThese ${places.length} public names have no hover text. Give each a doc comment.`,
  )
  process.exitCode = 1
}

const page = renderReference(entries)
if (!process.argv.includes('--check')) writeFileSync(PAGE, page)
else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error(`${PAGE} is older than the hover text. Run \`npm run reference\`.`)
  process.exitCode = 1
}
