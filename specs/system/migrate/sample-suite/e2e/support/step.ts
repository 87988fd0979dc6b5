import { test } from '@playwright/test'

/** Makes a page object's method a step of the test. */
export function step<This, Args extends unknown[]>(
  method: (this: This, ...args: Args) => Promise<void>,
  { name }: ClassMethodDecoratorContext,
) {
  return function (this: This, ...args: Args) {
    return test.step(String(name), () => method.apply(this, args), { box: true })
  }
}
