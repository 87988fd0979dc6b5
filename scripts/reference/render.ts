/** The reference page, in Markdown. */
import type { Described, Entry, Member } from './public-api.ts'

const HEAD = `# API reference

This page is generated from the text that your editor shows on hover. To change it, edit that text and run
\`npm run reference\`. \`ridealong()\` comes from \`ridealong/config\`, and everything else from \`ridealong\`.`

/** What a newcomer looks for first. The rest follows by name. */
const FIRST =
  'ridealong RidealongOptions test Fixtures expect Matchers Page Locator Net Scene Mac BrowserContext Browser'.split(
    ' ',
  )

const fenced = (code: string): string => `\`\`\`typescript\n${code.replace(/^```\w*\n|\n```$/g, '')}\n\`\`\``
const code = (text: string): string => (text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``)
const inLine = (text: string): string => text.replace(/\s*\n\s*/g, ' ')
const isCalled = ({ signatures }: Member): boolean => signatures.length > 0

function textOf({ text, default: fallback }: Described): string {
  if (fallback === undefined) return text
  return `${text} Default: ${/[`\s]/.test(fallback) ? fallback.replace(/\.$/, '') : code(fallback)}.`
}

function listed(members: Member[], indent = ''): string {
  return members
    .flatMap((member) => {
      const written = isCalled(member)
        ? member.signatures[0]!
        : `${member.name}${member.optional ? '?' : ''}: ${member.type}`
      const examples = member.examples
        .filter((example) => !example.includes('\n'))
        .map((example) => ` Example: ${code(example)}`)
      const line = `${indent}- ${code(written)} ${inLine(textOf(member))}${examples.join('')}`
      return member.fields.length > 0 ? [line, listed(member.fields, `${indent}  `)] : [line]
    })
    .join('\n')
}

function method(owner: string, member: Member): string[] {
  return [
    `### ${owner}.${member.name}`,
    member.signatures.map(code).join('<br>\n'),
    textOf(member),
    listed(member.fields),
    ...member.examples.map(fenced),
  ]
}

const linkTo = (name: string): string => `[${name}](#${name.toLowerCase()})`

/** `homes` has, by its place, the section that has described a member. A later section only points there. */
function section(entry: Entry, homes: Map<string, string>): string[] {
  const { name, declaration, examples } = entry
  const homeOf = ({ place, name: member }: Member): string | undefined => homes.get(`${place} ${member}`)
  const members = entry.members.filter((member) => !homeOf(member))
  const shared = [...new Set(entry.members.map(homeOf))].flatMap((home) => {
    const names = entry.members.filter((member) => homeOf(member) === home).map((member) => code(member.name))
    return home ? [`As in ${linkTo(home)}: ${names.join(', ')}.`] : []
  })
  for (const member of members) homes.set(`${member.place} ${member.name}`, name)
  const methods = members.filter(isCalled).sort((a, b) => a.name.localeCompare(b.name, 'en'))
  return [
    `## ${name}`,
    textOf(entry),
    declaration ? fenced(declaration) : '',
    ...examples.map(fenced),
    listed(members.filter((member) => !isCalled(member))),
    ...shared,
    ...methods.flatMap((member) => method(name, member)),
  ]
}

export function renderReference(entries: Entry[]): string {
  const rank = ({ name }: Entry): number => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length)
  const sorted = entries.toSorted((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, 'en'))
  const start = FIRST.map(linkTo).join(' · ')
  const homes = new Map<string, string>()
  return `${[HEAD, start, ...sorted.flatMap((entry) => section(entry, homes))].filter(Boolean).join('\n\n')}\n`
}
