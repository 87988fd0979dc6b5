import { expect, mergeExpects, test } from 'ridealong'

const soon = { timeout: 100 }

test('a box cannot be expected to be both indeterminate and unchecked', async ({ page }) => {
  await page.setContent('<input type="checkbox"><script>document.querySelector("input").indeterminate = true</script>')
  const box = page.getByRole('checkbox')
  await expect(box).toBeChecked({ indeterminate: true })
  await expect(expect(box).toBeChecked({ indeterminate: true, checked: false, ...soon })).rejects.toThrow(
    'indeterminate and checked',
  )
})

test('any element contains no class', async ({ page }) => {
  await page.setContent('<i class="icon"></i>')
  await expect(page.locator('i')).toContainClass('')
  await expect(expect(page.locator('i')).toContainClass('large', soon)).rejects.toThrow()
})

test('a signal ends an assertion', async ({ page }) => {
  const controller = new AbortController()
  const waiting = expect(page.locator('h1')).toBeVisible({ timeout: 0, signal: controller.signal })
  controller.abort(new Error('enough'))
  await expect(waiting).rejects.toThrow(/abort/i)
})

test('expect.configure gives its time to matchers, also to those of our own', async ({ page }) => {
  const own = expect.extend({
    toHaveTime(_value: unknown, wanted: number) {
      return { pass: this.timeout === wanted, message: () => `it has ${this.timeout}` }
    },
  })
  const hasty = mergeExpects(own).configure({ timeout: 70, message: 'in a hurry' })
  own(0).toHaveTime(5000)
  hasty(0).toHaveTime(70)
  await expect(hasty(page.locator('h1')).toBeVisible()).rejects.toThrow(/in a hurry[^]*70 ?ms/)
})

test('expect.poll takes intervals, and waits longer than a second', async () => {
  let calls = 0
  await expect.poll(() => ++calls, { intervals: [1, 1100, 1] }).toBe(5)
  await expect(expect.poll(() => calls, { timeout: 30, message: 'count' }).not.toBe(5)).rejects.toThrow('count')
})

test('a soft poll lets its test go on, and fails it', async ({}, info) => {
  await expect.soft.poll(() => 1, { timeout: 20 }).toBe(2)
  const count = info.errors.length
  test.fail(count === 1)
  expect(count).toBe(1)
})
