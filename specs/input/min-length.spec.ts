import { expect, test } from 'ridealong'

const FORM = `<form onsubmit="sent++; return false"
  oninput="seen = event.target.validity.tooShort; event.target.setCustomValidity(event.target.value === 'no' ? 'No' : '')">
  <input minlength="4"><button>Send</button><button type="reset">Reset</button>
</form><script>var sent = 0, seen</script>`

test.for(['synthetic', 'debugger'] as const)('%s input is held to minlength', async (input, { page }) => {
  await page.setContent(FORM)
  const field = page.getByRole('textbox')
  const state = () =>
    field.evaluate(({ validity, validationMessage }: HTMLInputElement) => [
      (['valid', 'tooShort', 'customError'] as const).filter((key) => validity[key]).join(),
      validationMessage,
    ])

  await field.fill('Tea', { input })
  await field.press('Enter', { input })
  expect(await page.evaluate('[seen, sent]')).toEqual([true, 0])
  const lengthen = 'Please lengthen this text to 4 characters or more (you are currently using 3 characters).'
  expect(await state()).toEqual(['tooShort', lengthen])

  await field.fill('no', { input })
  expect(await state()).toEqual(['tooShort,customError', 'No'])

  await field.fill('Teas', { input })
  await field.press('Enter', { input })
  expect(await page.evaluate('[seen, sent]')).toEqual([false, 1])

  // What a script puts in is not held to it.
  for (const change of ['document.forms[0].reset()', 'document.forms[0][0].value = "a"']) {
    await field.fill('T', { input })
    await page.evaluate(change)
    expect(await state()).toEqual(['valid', ''])
  }
})
