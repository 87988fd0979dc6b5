import { writeFileSync } from 'node:fs'
import { expect, readPdf, test } from 'ridealong'

test('readPdf reads a printed page, a download and a file', async ({ page }, testInfo) => {
  await page.goto('/shop/')
  await page.setContent('<h1>Invoice № 7</h1><p>Théière: €12.00</p><p style="break-before: page">Terms</p>')
  const bytes = await page.pdf({ format: 'Letter' })
  const expected = {
    text: 'Invoice № 7\nThéière: €12.00\n\nTerms',
    pages: [{ text: 'Invoice № 7\nThéière: €12.00' }, { text: 'Terms', width: 612, height: 792 }],
  }
  expect(await readPdf(bytes)).toMatchObject(expected)

  writeFileSync(testInfo.outputPath('invoice.pdf'), bytes)
  expect(await readPdf(testInfo.outputPath('invoice.pdf'))).toMatchObject(expected)

  await page.setContent(
    `<a download="invoice.pdf" href="data:application/pdf;base64,${bytes.toString('base64')}">Get</a>`,
  )
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link').click()])
  expect(await readPdf(download)).toMatchObject(expected)

  for (const [source, cause] of [
    [bytes.subarray(0, 400), 'It is damaged or cut short'],
    [Buffer.alloc(0), 'It is empty'],
    [Buffer.from('<!DOCTYPE html><h1>Sign in</h1>'), 'It is a web page'],
    [Buffer.from('name,price'), 'It is not a PDF'],
    ['nowhere.pdf', 'could not read nowhere.pdf'],
    [Promise.resolve(bytes) as never, 'await that first'],
  ] as const)
    await expect(readPdf(source)).rejects.toThrow(cause)
})
