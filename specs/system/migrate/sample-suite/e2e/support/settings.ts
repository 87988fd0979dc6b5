import path from 'node:path'

export const port = process.env.NOTEBOOK_PORT ?? '3000'
export const baseURL = process.env.BASE_URL ?? `http://127.0.0.1:${port}`
export const launchOptions = {
  executablePath: process.env.NOTEBOOK_BROWSER,
  args: process.env.NOTEBOOK_FLAGS?.split(' '),
}
export const MEMBER = path.join(__dirname, '../../results/member.json')
export const ADMIN = path.join(__dirname, '../../results/admin.json')
