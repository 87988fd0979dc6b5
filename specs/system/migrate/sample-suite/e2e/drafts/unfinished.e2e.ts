import { expect, test } from '@playwright/test'

test('is kept out of runs by testIgnore', ({ baseURL }) => expect(baseURL).toBeUndefined())
