import { expect, test } from 'ridealong'

test('an argument that would keep a check from failing is refused', async ({ page, net }) => {
  await page.setContent('<p role="alert">Declined</p><input type="checkbox" checked>')
  const [alert, box]: any[] = [page.getByRole('alert'), page.getByRole('checkbox')]
  const check: any = expect
  const cases: [() => unknown, string][] = [
    [() => check(page).toHaveURL(async () => false), 'has to answer at once'],
    [() => check(page).toHaveURL(() => Promise.resolve(false)), 'has to answer at once'],
    [() => (page as any).waitForURL(async () => false), 'has to answer at once'],
    [() => check(net).toHaveRequest({ url: async () => false }), 'has to answer at once'],
    [() => check(net).toHaveRequest(undefined), 'what to look for is undefined'],
    [() => check(net).toHaveRequest({ url: undefined }), 'what to look for is undefined'],
    [() => alert.waitFor('hidden'), 'waitFor() takes an object of options there, and got a string'],
    [() => alert.waitFor({ status: 'hidden' }), 'no option `status`\n  Did you mean `state`?'],
    [() => box.click({ trail: true }), 'no option `trail`\n  Did you mean `trial`?'],
    [() => box.click({ position: { x: 1 } }), 'position.y is a number'],
    [() => box.setChecked('false'), 'takes true or false'],
    [() => box.dragTo('#cart'), 'takes a locator'],
    [() => (page as any).waitForEvent('load', { timout: 1 }), 'no option `timout`'],
    [() => (page as any).consoleMessages({ filter: 'errors' }), 'filter is one of'],
    [() => page.workers(), "Call page.on('worker')"],
    [() => check(alert).toBeVisible(false), 'toBeVisible() takes an object of options there, and got false'],
    [() => check(alert).toBeVisible({ visible: 'false' }), 'takes true or false for `visible`'],
    [() => check(alert).toBeVisible({ hidden: true }), 'no option `hidden`'],
    [() => check(box).toBeChecked(false), 'toBeChecked() takes an object of options'],
    [() => check(alert).toContainText('Declined', 'Paid'), 'takes an object of options'],
    [() => check(alert).toContainText([]), 'got an empty list'],
    [() => check(alert).not.toHaveAttribute(undefined), 'takes a name first'],
    [() => check(alert).not.toHaveCount(-1), 'takes a whole number'],
    [() => check(alert).toHaveJSProperty('missing'), 'needs two arguments'],
    [() => check(alert).not.toBeInViewport({ ratio: 50 }), 'from 0 to 1'],
    [() => check(page).toMatchTree(''), 'the tree to look for is empty'],
    [() => check(page).toMatchTree(undefined), 'the tree to look for is empty'],
    [() => check(page).toMatchTree('# to do'), 'the tree to look for is empty'],
    [() => check(page).toMatchTree({ nmae: 'home' }), 'no option `nmae`'],
    [() => check(page.getByRole('alret')).toBeHidden(), "the role 'alret'\n  Did you mean `alert`?"],
  ]
  for (const [call, message] of cases) await expect.soft(async () => call(), String(call)).rejects.toThrow(message)
})
