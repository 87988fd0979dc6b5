import { expect, test } from 'ridealong'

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
