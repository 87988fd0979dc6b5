/** `getByRole` rules most elements out before ivya sees them. A `role=` selector does not, and has to agree. */
import fc from 'fast-check'
import { expect, test } from 'ridealong'

const TAGS = `a area article aside button caption datalist dd details dialog div fieldset form h1 h2 h3 h4 h5 h6 hr img
  input label li menu meter nav ol optgroup option output p progress section select slot span summary svg table td
  textarea th tr ul x-box`.split(/\s+/)
const ROLES = `button cell checkbox combobox dialog heading link list listitem menuitem option radio row status tab
  textbox`.split(/\s+/)
const TEXTS = ['', 'Tea', 'tea', ' Green\u00a0 tea ', 'T\u00adea', 'Cups', 'Green', 'Straße']
const NAMES = ['Tea', 'green tea', 'Hot Tea', 'Tea time', 'STRASSE']

/** What chance seldom builds. */
const WRITTEN = `
  <style>.before::before { content: "Hot " } .after::after { content: " time" } .gone { display: none }</style>
  ${['submit', 'checkbox', 'radio', 'text'].map((type) => `<input type="${type}" aria-label="Tea">`).join('')}
  <input list="teas"><datalist id="teas"></datalist>
  <label>Tea <button>Cups</button></label>
  <button aria-owns="owned"></button><span id="owned">Tea</span>
  <button>green <span class="gone">and black</span> tea</button>
  <button><span role="slider" aria-valuetext="Tea"></span></button>
  <button><svg><title>Tea</title></svg></button>
  <button><svg><a xlink:title="Tea"></a></svg></button>`

const text = fc.constantFrom(...TEXTS)
const id = fc.constantFrom('a', 'b', 'c')
const attribute = fc.oneof(
  fc.tuple(fc.constant('role'), fc.constantFrom(...ROLES, 'none', 'nonsense tab')),
  fc.tuple(fc.constant('type'), fc.constantFrom('checkbox', 'radio', 'submit', 'file', 'search', 'image')),
  fc.tuple(fc.constantFrom('aria-label', 'title', 'alt', 'value', 'placeholder', 'href'), text),
  fc.tuple(fc.constantFrom('id', 'for', 'aria-labelledby', 'aria-owns', 'list'), id),
  fc.tuple(fc.constant('class'), fc.constantFrom('before', 'after', 'gone')),
)
const { element } = fc.letrec((tie) => ({
  element: fc.record({
    tag: fc.oneof(fc.constantFrom(...TAGS), fc.constantFrom('button', 'span', 'li')),
    attributes: fc.array(attribute, { maxLength: 3 }),
    shadow: fc.constantFrom(undefined, undefined, undefined, 'open', 'closed'),
    children: fc.array(fc.oneof({ maxDepth: 2 }, text, tie('element')), { maxLength: 3 }),
  }),
}))

function build(trees: any[]) {
  let count = 0
  const make = (tree: any): Node => {
    if (typeof tree === 'string') return new Text(tree)
    const made = document.createElement(tree.tag)
    for (const [name, value] of tree.attributes) made.setAttribute(name, value)
    made.dataset.n = String(count++)
    const hosts = tree.shadow && /^(?:div|span|h\d|x-box)$/.test(tree.tag)
    ;(hosts ? made.attachShadow({ mode: tree.shadow }) : made).append(...tree.children.map(make))
    return made
  }
  for (const tree of trees) document.body.appendChild(document.createElement('div')).append(make(tree))
  for (const [i, written] of document.querySelectorAll(':not([data-n])').entries())
    written.setAttribute('data-n', `w${i}`)
  for (const dialog of document.querySelectorAll('dialog')) dialog.open = true
}

// It makes 352 searches of a page with 500 random trees.
test('a search by role finds what an unaided one does, in its order', { timeout: 120_000 }, async ({ page }) => {
  await page.setContent(WRITTEN)
  await page.evaluate(build, fc.sample(element, { seed: 1, numRuns: 500 }))
  const numbers = (elements: Element[]) => elements.map((found) => found.getAttribute('data-n'))
  const found = new Set<string>()
  for (const role of ROLES) {
    for (const name of [undefined, ...NAMES]) {
      for (const exact of name ? [false, true] : [false]) {
        // A selector takes `*=` for any part, and `s` or `i` for the case.
        const selector = `role=${role}${name ? `[name${exact ? '' : '*'}="${name}"${exact ? 's' : 'i'}]` : ''}`
        const expected = await page.locator(selector).evaluateAll(numbers)
        expect(await page.getByRole(role as 'button', { name, exact }).evaluateAll(numbers), selector).toEqual(expected)
        if (expected.length > 0) found.add(role).add(name ?? role)
      }
    }
  }
  expect([...found].sort()).toEqual([...ROLES, ...NAMES].sort())
})
