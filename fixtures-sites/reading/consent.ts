/** A real consent manager. With `?settings`, its first dialog has no refusal, and its second has a purpose turned on. */
import { run } from 'vanilla-cookieconsent'
// @ts-expect-error -- a style sheet has no types
import 'vanilla-cookieconsent/dist/cookieconsent.css'

const onlyInSettings = location.search === '?settings'

await run({
  disablePageInteraction: true,
  categories: { necessary: { enabled: true, readOnly: true }, analytics: { enabled: onlyInSettings } },
  onConsent: ({ cookie }) => void (document.querySelector('[role=status]')!.textContent = cookie.categories.join()),
  language: {
    default: 'en',
    translations: {
      en: {
        consentModal: {
          title: 'We use cookies',
          description: 'They tell us how the site is used.',
          acceptAllBtn: 'Accept all',
          acceptNecessaryBtn: onlyInSettings ? undefined : 'Reject all',
          showPreferencesBtn: 'Manage preferences',
        },
        preferencesModal: {
          title: 'Cookie preferences',
          acceptAllBtn: 'Accept all',
          savePreferencesBtn: 'Save preferences',
          sections: [
            { title: 'Necessary', linkedCategory: 'necessary' },
            { title: 'Analytics', linkedCategory: 'analytics' },
          ],
        },
      },
    },
  },
})
