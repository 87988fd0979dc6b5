/** Finds the captchas that a person would see. It is in the driver, since any failed step asks for it. */
import type { Captcha } from '../../../framework/shared/protocol/inspections.ts'
import { descendants } from '../dom/shadow-roots.ts'

/** A name, what shows the challenge, and the field that holds the answer once it is solved. The first to fit wins. */
const KINDS: [name: string, widget: string, answer?: string][] = [
  ['hCaptcha', 'iframe[src*=hcaptcha], .h-captcha', '[name=h-captcha-response]'],
  ['Cloudflare challenge', '#challenge-running, #challenge-stage, #challenge-form, #cf-challenge-running'],
  [
    'Cloudflare Turnstile',
    'iframe[src*="challenges.cloudflare.com"], iframe[src*="/cdn-cgi/challenge-platform/"], .cf-turnstile',
    '[name=cf-turnstile-response]',
  ],
  ['reCAPTCHA', 'iframe[src*="/recaptcha/"], iframe[title^=reCAPTCHA], .g-recaptcha', '[name=g-recaptcha-response]'],
  ['Arkose', 'iframe[src*=arkoselabs], iframe[src*=funcaptcha], #FunCaptcha'],
  ['GeeTest', '.geetest_holder, .geetest_captcha', '[name=geetest_validate]'],
  ['DataDome', 'iframe[src*="captcha-delivery.com"]'],
  ['HUMAN challenge', '#px-captcha'],
  ['AWS WAF captcha', 'awswaf-captcha'],
  ['Friendly Captcha', '.frc-captcha'],
  ['captcha', ':is(img, iframe):is([src*=captcha i], [id*=captcha i], [alt*=captcha i], [title*=captcha i])'],
]
const ANY_WIDGET = KINDS.map(([, widget]) => widget).join(', ')
/** These score a visitor and ask nothing. */
const UNASKING = '[src*="size=invisible"], [data-size=invisible], .grecaptcha-badge, button, input'

function isShown(element: Element): boolean {
  const { width, height, bottom } = element.getBoundingClientRect()
  // A challenge waits far above the page until it is needed.
  const isParked = bottom + (element.ownerDocument.defaultView?.scrollY ?? 0) < 0
  const isDrawn = element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
  return width > 10 && height > 10 && !isParked && isDrawn
}

export function findCaptchas(root: ParentNode = document): Captcha[] {
  const found = new Map<string, Captcha>()
  const widgets: Element[] = []
  for (const element of descendants(root)) {
    if (element.matches(ANY_WIDGET)) {
      if (element.closest(UNASKING) || !isShown(element) || widgets.some((outer) => outer.contains(element))) continue
      widgets.push(element)
      const [name, , answer] = KINDS.find(([, widget]) => element.matches(widget))!
      const fields = answer ? [...element.ownerDocument.querySelectorAll<HTMLInputElement>(answer)] : []
      found.set(name, { name, solved: fields.length > 0 && fields.every((field) => field.value !== '') })
    } else if (element.localName === 'iframe' && isShown(element)) {
      const inner = (element as HTMLIFrameElement).contentDocument
      for (const captcha of inner ? findCaptchas(inner) : []) found.set(captcha.name, captcha)
    }
  }
  return [...found.values()]
}
