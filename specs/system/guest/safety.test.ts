import { chmodSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { findBrowser } from '../../../framework/driver/launch/find.ts'
import { EXTENSION_ID } from '../../../framework/shared/protocol/pairing.ts'
import { HAS_DESKTOP } from '../harness/desktop.ts'
import { ridealong, tempFolder } from '../harness/processes.ts'
import { configWith, createProject, IMPORTS } from '../harness/project.ts'
import { startPerson } from './person.ts'

describe.runIf(HAS_DESKTOP)('a guest does no harm', () => {
  test("stop ends this project's session, and no other project's session or run", async () => {
    const { desktop, site, project } = await startPerson()
    const resolve = site.hold()
    const [mine, theirs] = [project({}), project({})]
    const cli = async ({ folder }: typeof mine, ...args: string[]) =>
      (await ridealong(args, { cwd: folder, env: desktop.env })).output
    theirs.write(
      'a.spec.ts',
      `${IMPORTS}test('goes on', async ({ page, baseURL }) => {
        await page.goto('/'); console.log('waiting'); await fetch(baseURL + '/wait')
        await expect(page.getByRole('heading')).toHaveText('Hello, ada')
      })`,
    )
    const run = theirs.startVitest(['run'])
    await Promise.all([run.printed(/^waiting/m), cli(mine, 'open', '/'), cli(theirs, 'open', '/')])

    expect(await cli(mine, 'stop')).toMatch(/^Ended the live session\. The daemon goes on/)
    resolve()
    expect((await run.ended).output).toContain('1 passed')
    expect(await cli(theirs, 'stop')).toContain('Ended the live session. Ended the daemon.')
  })

  test('a browser that does not use the folder made for it is neither given the extension nor wiped', async () => {
    const profile = tempFolder()
    const project = createProject({
      'vitest.config.ts': configWith("{ browser: 'launch', headless: true }"),
      'a.spec.ts': `${IMPORTS}test('opens', ({ page }) => {})`,
      // Stands in for the policy UserDataDir, which Chrome has only on macOS and Windows.
      browser: `#!/bin/sh\nexec "${await findBrowser()}" "$@" --user-data-dir="${profile}"\n`,
    })
    chmodSync(join(project.folder, 'browser'), 0o755)
    const { output } = await project.vitest([], { RIDEALONG_EXECUTABLE: join(project.folder, 'browser') })

    expect(output).toMatch(/LaunchFailed: .*It does not use the profile that was made for it/s)
    expect(existsSync(join(profile, 'Default'))).toBe(true)
    expect(existsSync(join(profile, 'Default/Local Extension Settings', EXTENSION_ID))).toBe(false)
  })
})
