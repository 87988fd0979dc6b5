import { USER } from '../harness/sign-in.ts'
import type { Flow } from './flow.ts'

const reloads = { status: 200, contentType: 'application/json', body: '{"redirect":""}' }

export const GITEA: Flow[] = [
  {
    title: 'an issue is opened, labelled, commented on and closed',
    start: '/ada/teas',
    async steps({ click, enter, see }, page) {
      await click(page.locator('a.item[href="/ada/teas/issues"]'))
      await click(page.getByRole('link', { name: 'New Issue' }))
      await enter(page.getByPlaceholder('Title'), 'Kettle is leaking')
      await enter(page.locator('textarea[name=content]'), 'It drips from the spout.')
      await click(page.getByRole('button', { name: 'Create Issue' }))
      await see(page.getByText('Close Issue'))
      await click(page.locator('.issue-sidebar-combo .dropdown', { hasText: 'Labels' }))
      await click(page.locator('.issue-sidebar-combo .menu .item', { hasText: 'bug' }))
      await click(page.locator('body'), { position: { x: 8, y: 400 } })
      await see(page.locator('.timeline-item', { hasText: 'added the' }))
      await enter(page.locator('#comment-form textarea'), 'A new seal is ordered.')
      await click(page.getByRole('button', { name: 'Comment', exact: true }))
      await see(page.locator('.render-content', { hasText: 'A new seal' }))
      await click(page.getByRole('button', { name: 'Close Issue' }))
      await see(page.getByText('closed this issue'))
    },
    fault: { method: 'POST', url: '/comments', holding: 'close', answer: reloads },
  },
  {
    title: 'a repository is created and starred',
    start: '/',
    async steps({ click, enter, see }, page) {
      await click(page.locator('a[href="/repo/create"]:visible').first())
      await enter(page.getByLabel('Repository Name'), 'tea-notes')
      await enter(page.getByLabel('Description'), 'How long to steep')
      await click(page.getByText('Make repository private'))
      await click(page.getByText('Initialize Repository'))
      await click(page.getByRole('button', { name: 'Create Repository' }))
      await see(page.getByText('Initial commit'))
      await click(page.getByRole('button', { name: 'Star' }))
      await see(page.getByRole('button', { name: 'Unstar' }))
      await click(page.locator('a[href$="/stars"]'))
      await see(page.getByText('Stargazers'))
    },
    fault: {
      method: 'POST',
      url: '/action/star',
      answer: { status: 200, contentType: 'text/html', body: '<form>Star</form>' },
    },
  },
  {
    title: 'an access token is created and deleted',
    start: '/',
    async steps({ click, enter, see }, page) {
      await click(page.locator('#navbar .dropdown:has(img.avatar)'))
      await click(page.getByRole('menuitem', { name: 'Settings' }))
      await click(page.getByRole('link', { name: 'Applications' }))
      await enter(page.getByLabel('Token Name'), 'deploy-bot')
      await click(page.locator('input[value="read:repository"]'))
      await click(page.getByRole('button', { name: 'Generate Token' }))
      await see(page.getByText('Your new token has been generated'))
      const token = await page.getByText(/^\s*[\da-f]{40}\s*$/).innerText()
      await click(page.getByRole('button', { name: 'Delete' }))
      await click(page.locator('#delete-token').getByRole('button', { name: 'Yes' }))
      await see(page.getByText('The token has been deleted'))
      return token.trim()
    },
    fault: { method: 'POST', url: '/applications/delete', answer: reloads },
  },
  {
    title: 'a file is edited and committed',
    start: '/ada/teas',
    async steps({ click, enter, press, type, see }, page) {
      await click(page.locator('#repo-files-table').getByRole('link', { name: 'README.md' }))
      await click(page.locator('a[href*="/_edit/"]'))
      await click(page.locator('.view-line', { hasText: 'stock' }))
      await press('ControlOrMeta+End')
      await type('Oolong is back.')
      await enter(page.locator('[name=commit_summary]'), 'Announce oolong')
      await click(page.getByRole('button', { name: 'Commit Changes' }))
      await see(page.locator('.markup', { hasText: 'Oolong is back.' }))
    },
    fault: { method: 'POST', url: '/_edit/', swap: ['Oolong is', 'Oolong was'] },
  },
  {
    title: 'a milestone is planned and closed',
    start: '/ada/teas',
    async steps({ click, enter, see }, page) {
      await click(page.locator('a.item[href="/ada/teas/issues"]'))
      await click(page.getByRole('main').getByRole('link', { name: 'Milestones' }))
      await click(page.getByRole('link', { name: 'New Milestone' }))
      await enter(page.getByPlaceholder('Title'), 'Spring harvest')
      await enter(page.locator('textarea[name=content]'), 'First flush only')
      await click(page.getByRole('button', { name: 'Create Milestone' }))
      await see(page.getByText('has been created'))
      await click(page.locator('a[data-url$="/close"]'))
      await see(page.getByText('1 Closed'))
      await click(page.getByText('1 Closed'))
      await see(page.getByRole('link', { name: 'Spring harvest' }))
    },
    fault: { method: 'POST', url: '/close', answer: reloads },
  },
  {
    title: 'a user signs in, searches the issues and answers one',
    start: '/',
    async steps({ click, enter, press, see }, page) {
      await click(page.locator('#navbar .dropdown:has(img.avatar)'))
      await click(page.getByRole('menuitem', { name: 'Sign Out' }))
      await click(page.getByRole('link', { name: 'Sign In' }))
      await enter(page.getByLabel('Username or Email Address'), USER.name)
      await enter(page.getByLabel('Password'), USER.password)
      await press('Enter')
      await click(page.locator('#navbar').getByRole('link', { name: 'Issues' }))
      await click(page.getByRole('link', { name: 'Created by you' }))
      await enter(page.locator('input[name=q]'), 'Sencha')
      await press('Enter')
      await click(page.getByRole('link', { name: 'Sencha is sold out' }))
      await enter(page.locator('#comment-form textarea'), 'More comes on Friday.')
      await click(page.getByRole('button', { name: 'Comment', exact: true }))
      await see(page.locator('.render-content', { hasText: 'More comes' }))
    },
    fault: { method: 'POST', url: '/comments', swap: ['Friday', 'Monday'] },
  },
]
