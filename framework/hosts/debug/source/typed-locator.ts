/** Turns the text of a locator into one. It is read, and not run: only locators' methods and literals count. */
import { parseExpression } from '@babel/parser'
import type { Locator } from '../../../fixtures/page/locator.ts'
import { RidealongError } from '../../../shared/errors.ts'
import { isCall, memberName, type Node } from './syntax.ts'

const METHOD =
  /^(?:getBy[A-Z]\w+|locator|frameLocator|contentFrame|owner|filter|visible|first|last|nth|and|or|describe)$/

interface Root {
  locator(selector: string): Locator
}

export function isLocatorMethod(name: string): boolean {
  return METHOD.test(name)
}

function refusal(what: string): RidealongError {
  const example = "Write one as a spec would, such as getByRole('button', { name: 'Save' }), or a CSS selector."
  return new RidealongError('InvalidSelector', what, example)
}

function valueOf(node: Node, page: Root): unknown {
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral' || node.type === 'BooleanLiteral')
    return node.value
  if (node.type === 'RegExpLiteral') return new RegExp(node.pattern, node.flags)
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]!.value.cooked
  if (node.type === 'UnaryExpression' && node.operator === '-') return -Number(valueOf(node.argument, page))
  if ((node.type === 'Identifier' ? node.name : memberName(node)) === 'page') return page
  if (node.type === 'ObjectExpression') {
    const entries = node.properties.map((property) => {
      if (property.type !== 'ObjectProperty' || property.computed) throw refusal('an option needs a plain name')
      const { key, value } = property
      return [key.type === 'Identifier' ? key.name : valueOf(key, page), valueOf(value, page)]
    })
    return Object.fromEntries(entries)
  }
  if (!isCall(node)) throw refusal("the spec's variables cannot be used here")
  const { callee } = node
  const name = (callee.type === 'Identifier' ? callee.name : memberName(callee)) ?? ''
  const owner = 'object' in callee ? valueOf(callee.object, page) : page
  const method: unknown = isLocatorMethod(name) && Reflect.get(Object(owner), name)
  if (typeof method !== 'function') throw refusal(`${name}() does not make a locator here`)
  return Reflect.apply(
    method,
    owner,
    node.arguments.map((argument) => valueOf(argument, page)),
  )
}

export function typedLocator(page: Root, typed: string): unknown {
  const text = typed.trim().replace(/^await\s+|;$/g, '')
  if (!/^(?:(?:this\.)?page\s*\.\s*)?\w+\(/.test(text)) return page.locator(text)
  let expression: Node
  try {
    expression = parseExpression(text)
  } catch {
    throw refusal('this is not a whole locator yet')
  }
  return valueOf(expression, page)
}
