import { expect, test } from 'vitest'
import { Journal } from './journal.ts'

test('the first step in a tab that no step has opened comes after a goto', () => {
  const journal = new Journal()
  const page = { url: () => 'https://shop.test/' } as any
  for (const y of [100, 200]) {
    journal.begin('scroll down')
    journal.keep([{ action: { do: 'scroll', to: { x: 0, y } } }], page)
  }
  const actions = journal.entries.flatMap(({ events }) => events.map((event: any) => event.action))
  expect(actions).toMatchObject([{ do: 'goto', url: 'https://shop.test/' }, { do: 'scroll' }, { do: 'scroll' }])
})
