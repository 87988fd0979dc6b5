/** What the tutorial asks its reader to do in the shop. */
import type { Person } from '../system/recorder/person.ts'

export async function signInToShop(person: Person) {
  person.lookAt('/shop/')
  await person.click('[name=email]')
  await person.type('ada@shop.test\tcorrect-horse-battery\n')
  await person.sees('span|Signed in as Ada')
  // From now on, the shop that the person looks at is in another window.
  await person.evaluate(`location.assign('about:blank')`)
}

export async function orderTeapot(person: Person, between = () => Promise.resolve()) {
  for (const target of ['li button', 'a|Cart (1)', '[name=giftWrap]', 'form button']) {
    await person.click(target)
    await between()
  }
  await person.sees('h1|Order 1')
}
