import { RidealongError } from '../../shared/errors.ts'
import type { Size } from '../../shared/tree/node.ts'
import { didYouMean } from '../../shared/tree/similarity.ts'

/** Options that make a page take Chromium for this device. The engine stays Chromium's, also for an iPhone. */
export interface DeviceDescriptor {
  /** The device's `User-Agent`. */
  userAgent: string
  /** The size of a page on it, in CSS pixels. */
  viewport: Size
  /** Device pixels for each CSS pixel. */
  deviceScaleFactor: number
  /** Whether pages are laid out as on a phone. */
  isMobile: boolean
  /** Whether it has a touchscreen. */
  hasTouch: boolean
  /** Only for a desktop browser with another engine. A test refuses it, and `fromPlaywright()` leaves its project out. */
  defaultBrowserType?: 'firefox' | 'webkit'
}

/** The version that the agents name. */
const CHROME = '156.0.0.0'

function chrome(system: string, kind = ''): string {
  return `Mozilla/5.0 (${system}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${CHROME} ${kind}Safari/537.36`
}

function safari(device: 'iPhone' | 'iPad', version: number): string {
  const system = `${device}; CPU ${device === 'iPhone' ? 'iPhone ' : ''}OS ${version}_0 like Mac OS X`
  return `Mozilla/5.0 (${system}) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/${version}.0 Mobile/15E148 Safari/604.1`
}

const androidPhone = (version: number, model: string): string =>
  chrome(`Linux; Android ${version}; ${model}`, 'Mobile ')

/** The viewport inside the browser's bars, upright and on its side, in CSS pixels. */
type Handheld = [names: string[], agent: string, scale: number, upright: [number, number], sideways: [number, number]]

const HANDHELDS: Handheld[] = [
  [['iPhone SE'], safari('iPhone', 10), 2, [320, 568], [568, 320]],
  [['iPhone 6', 'iPhone 7', 'iPhone 8'], safari('iPhone', 11), 2, [375, 667], [667, 375]],
  [['iPhone SE (3rd gen)'], safari('iPhone', 18), 2, [375, 667], [667, 375]],
  [['iPhone X'], safari('iPhone', 11), 3, [375, 812], [812, 375]],
  [['iPhone XR'], safari('iPhone', 12), 3, [414, 896], [896, 414]],
  [['iPhone 11'], safari('iPhone', 12), 2, [414, 715], [800, 364]],
  [['iPhone 11 Pro'], safari('iPhone', 12), 3, [375, 635], [724, 325]],
  [['iPhone 12', 'iPhone 12 Pro'], safari('iPhone', 14), 3, [390, 664], [750, 340]],
  [['iPhone 13', 'iPhone 13 Pro'], safari('iPhone', 15), 3, [390, 664], [750, 342]],
  [['iPhone 13 Mini'], safari('iPhone', 15), 3, [375, 629], [712, 327]],
  [['iPhone 13 Pro Max'], safari('iPhone', 15), 3, [428, 746], [832, 380]],
  [['iPhone 14'], safari('iPhone', 16), 3, [390, 664], [750, 340]],
  [['iPhone 14 Pro'], safari('iPhone', 16), 3, [393, 660], [734, 343]],
  [['iPhone 14 Pro Max'], safari('iPhone', 16), 3, [430, 740], [814, 380]],
  [['iPhone 15', 'iPhone 15 Pro'], safari('iPhone', 17), 3, [393, 659], [734, 343]],
  [['iPhone 15 Plus', 'iPhone 15 Pro Max'], safari('iPhone', 17), 3, [430, 739], [814, 380]],
  [['iPad Mini'], safari('iPad', 12), 2, [768, 1024], [1024, 768]],
  [['iPad (gen 7)'], safari('iPad', 12), 2, [810, 1080], [1080, 810]],
  [['iPad Pro 11'], safari('iPad', 12), 2, [834, 1194], [1194, 834]],
  [['Pixel 2'], androidPhone(8, 'Pixel 2'), 2.625, [411, 731], [731, 411]],
  [['Pixel 5'], androidPhone(11, 'Pixel 5'), 2.75, [393, 727], [802, 293]],
  [['Pixel 7'], androidPhone(14, 'Pixel 7'), 2.625, [412, 839], [863, 360]],
  [['Galaxy S8'], androidPhone(7, 'SM-G950U'), 3, [360, 740], [740, 360]],
  [['Galaxy S9+'], androidPhone(8, 'SM-G965U'), 4.5, [320, 658], [658, 320]],
  [['Galaxy S24'], androidPhone(14, 'SM-S921U'), 3, [360, 780], [780, 360]],
  [['Moto G4'], androidPhone(7, 'Moto G (4)'), 3, [360, 640], [640, 360]],
  [['Galaxy Tab S4'], chrome('Linux; Android 8.1.0; SM-T837A'), 2.25, [712, 1138], [1138, 712]],
]

const WINDOWS = chrome('Windows NT 10.0; Win64; x64')
const DESKTOPS = { 'Desktop Chrome': WINDOWS, 'Desktop Edge': `${WINDOWS} Edg/${CHROME}` }

function describe(
  userAgent: string,
  deviceScaleFactor: number,
  [width, height]: [number, number],
  isMobile: boolean,
): DeviceDescriptor {
  return { userAgent, viewport: { width, height }, deviceScaleFactor, isMobile, hasTouch: isMobile }
}

const DEVICES: Record<string, DeviceDescriptor> = {}
for (const [names, agent, scale, upright, sideways] of HANDHELDS) {
  for (const name of names) {
    DEVICES[name] = describe(agent, scale, upright, true)
    DEVICES[`${name} landscape`] = describe(agent, scale, sideways, true)
  }
}
for (const [name, agent] of Object.entries(DESKTOPS)) {
  DEVICES[name] = describe(agent, 1, [1280, 720], false)
  DEVICES[`${name} HiDPI`] = describe(agent, 2, [1280, 720], false)
}
for (const [name, defaultBrowserType] of [
  ['Desktop Firefox', 'firefox'],
  ['Desktop Firefox HiDPI', 'firefox'],
  ['Desktop Safari', 'webkit'],
] as const)
  DEVICES[name] = { ...DEVICES['Desktop Chrome']!, defaultBrowserType }

/**
 * Phones, tablets and desktops by Playwright's names, to spread into options: `test.use({ ...devices['Pixel 7'] })`.
 * An unknown name throws, since spreading `undefined` would test the desktop and pass.
 */
export const devices: Record<string, DeviceDescriptor> = new Proxy(DEVICES, {
  get(known, name): unknown {
    // Every device's name has a space or a digit. What libraries probe for, such as `then`, has neither.
    if (typeof name === 'symbol' || name in known || !/[ \d]/.test(name)) return Reflect.get(known, name)
    const remedy =
      'Object.keys(devices) lists them. For another, set viewport, userAgent, deviceScaleFactor, isMobile and hasTouch.'
    throw new RidealongError(
      'InvalidOption',
      `there is no device "${name}"`,
      didYouMean(name, Object.keys(known)),
      remedy,
    )
  },
})
