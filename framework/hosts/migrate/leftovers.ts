/** What a file uses that Ridealong refuses. It goes by names, since it knows no types. */
import type { File, Node, ObjectExpression } from '@babel/types'
import { assertContextOptions, insteadOf } from '../../core/options/context-options.ts'
import { SETTING_NAMES } from '../../core/options/context-settings.ts'
import { EMULATION_NAMES } from '../../core/options/emulation-options.ts'
import { devices } from '../../features/emulation/devices.ts'
import { REFUSALS } from '../../fixtures/page/refusals.ts'
import { faultOf } from '../playwright/use-options.ts'
import { nameOf, walk, type Finding, type TextFile } from './source-file.ts'

/** The last name in `this.adminPage` or `page.context()`. */
function lastName(node: Node): string {
  if (node.type === 'CallExpression' || node.type === 'OptionalCallExpression') return lastName(node.callee)
  if (node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression') return lastName(node.property)
  return node.type === 'TSNonNullExpression' ? lastName(node.expression) : (nameOf(node) ?? '')
}

/** `known` are those that this call takes, though another would refuse them. */
function refusedOptions({ properties }: ObjectExpression, known: string[]): [Node, string][] {
  return properties.flatMap((property): [Node, string][] => {
    const name = property.type === 'ObjectProperty' ? nameOf(property.key) : undefined
    if (!name || property.type !== 'ObjectProperty' || !insteadOf(name)) return []
    const value = 'value' in property.value ? property.value.value : {}
    const fault = faultOf(() => assertContextOptions({ [name]: value }, known, ''))
    return fault ? [[property, fault]] : []
  })
}

/** `adminPage` is taken for a Page, and `context` for a BrowserContext. */
function refusalOf(node: Node, owner: string, member: string): [Node, string][] {
  const kind = /(?:page|frame|context|browser|response|request|locator)(?=\d*$)/i.exec(owner)?.[0].toLowerCase()
  const isIt = (name: string): boolean =>
    name.toLowerCase().replace('browsercontext', 'context') === `${kind}.${member}`.toLowerCase()
  const refusal = REFUSALS.find(({ names, isIgnored }) => !isIgnored && names.some(isIt))
  return refusal ? [[node, `\`${owner}.${member}\` is refused. ${refusal.reason}`]] : []
}

/** The matchers that wait, as far as their names tell them from Jest's. */
const RETRYING =
  /^to(?:Be(?:Attached|Checked|Disabled|Editable|Empty|Enabled|Focused|Hidden|InViewport|Visible)|Contain(?:Class|Text)|Have(?:Accessible\w+|Attribute|Class|Count|CSS|Id|JSProperty|Role|Screenshot|Text|Title|URL|Values?)|MatchAriaSnapshot|Pass)$/

function firstName(node: Node): string | undefined {
  if (node.type === 'CallExpression') return firstName(node.callee)
  return node.type === 'MemberExpression' ? firstName(node.object) : nameOf(node)
}

function refusalsAt(node: Node, isConfig: boolean): [Node, string][] {
  if (node.type === 'ExpressionStatement' && node.expression.type === 'CallExpression') {
    const matcher = lastName(node.expression)
    const isLoose = firstName(node.expression) === 'expect' && RETRYING.test(matcher)
    return isLoose
      ? [[node, `Put \`await\` before this ${matcher}(). An assertion that nobody waits for fails its test.`]]
      : []
  }
  if (node.type === 'CallExpression' && lastName(node) === 'extend' && /test|base/i.test(firstName(node) ?? '')) {
    const fixtures = node.arguments.flatMap((it) => (it.type === 'ObjectExpression' ? it.properties : []))
    const task = fixtures.find((it) => 'key' in it && nameOf(it.key) === 'task')
    return task ? [[task, 'Rename the fixture `task`: Vitest has one of that name.']] : []
  }
  if (node.type === 'TSModuleDeclaration' && nameOf(node.id) === 'PlaywrightTest')
    return [
      [
        node,
        "These types no longer apply. Use the `expect` that expect.extend() returns, or add to Vitest's `Matchers`.",
      ],
    ]
  if (node.type === 'CallExpression' && ['use', 'newContext', 'newPage'].includes(lastName(node))) {
    const [options] = node.arguments
    const isOurs =
      node.callee.type === 'MemberExpression' && /test|setup|browser|^it$/i.test(lastName(node.callee.object))
    const known = lastName(node) === 'use' ? ['video'] : [...EMULATION_NAMES, ...SETTING_NAMES]
    return isOurs && options?.type === 'ObjectExpression' ? refusedOptions(options, known) : []
  }
  if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
    const [owner, method] = [lastName(node.callee.object), lastName(node.callee)]
    const [first] = node.arguments
    if (first?.type === 'StringLiteral' && ['on', 'once', 'waitForEvent'].includes(method))
      return refusalOf(node, owner, `on(${first.value})`)
    const options = node.arguments.flatMap((it) => (it.type === 'ObjectExpression' ? it.properties : []))
    return options.flatMap((it) =>
      it.type === 'ObjectProperty' ? refusalOf(it, owner, `${method}(${nameOf(it.key)})`) : [],
    )
  }
  if (node.type !== 'MemberExpression' && node.type !== 'OptionalMemberExpression') return []
  const [owner, name] = [lastName(node.object), nameOf(node.property) ?? '']
  if (owner === 'devices' && node.property.type === 'StringLiteral') {
    const fault = faultOf(() =>
      isConfig
        ? devices[name]
        : assertContextOptions({ defaultBrowserType: devices[name]!.defaultBrowserType }, [], ''),
    )
    return fault ? [[node, fault]] : []
  }
  return node.computed ? [] : refusalOf(node.property, owner, name)
}

export function leftoversIn(file: TextFile, tree: File, isConfig: boolean): Finding[] {
  return [...walk(tree.program)]
    .flatMap(([node]) => refusalsAt(node, isConfig))
    .map(([node, text]) => file.finding(node.start, text))
}
