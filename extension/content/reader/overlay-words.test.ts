import { expect, test } from 'vitest'
import { asksConsent, intentOf } from './overlay-words.ts'

// Model-labelled: labels of the kind that consent banners have.
const LABELS = {
  decline: `Reject all|Only necessary cookies|Accept essential cookies|I do not accept|Continue without accepting →|No, thanks
    Avslå alle|Kun nødvendige|Godta bare nødvendige|Alle ablehnen|Nur notwendige Cookies akzeptieren|Weiter ohne Einwilligung
    Tout refuser|Continuer sans accepter|Je n’accepte pas|Rechazar todas|Solo las necesarias|No acepto|Rifiuta tutto
    Continua senza accettare|Rejeitar todos|Apenas os necessários|Não aceito`,
  accept: `Accept all|Allow all cookies|I agree|OK|Accept and close|Godta alle|Alle akzeptieren|Tout accepter|J’accepte
    Aceptar todo|Accetta tutti|Aceitar todos|Accept all and save`,
  settings: 'Manage preferences|Innstillinger|Cookie-Einstellungen|Paramétrer|Configurar|Personalizza|Definições',
  save: 'Confirm my choices|Save settings|Lagre valg|Auswahl speichern|Enregistrer|Guardar|Salva|Allow selection',
  close: '×|Close|Lukk|Schließen|Fermer|Cerrar|Chiudi|Fechar|Close cookie banner',
}

test.each(Object.entries(LABELS))('knows the labels that mean %s', (intent, labels) => {
  const read = labels.split(/\||\n\s*/).map((label) => [label, intentOf(label, true)])
  expect(read.filter(([, found]) => found !== intent)).toEqual([])
})

test('a refusal that costs money is not one', () => {
  for (const label of ['Reject and subscribe', 'Refuser et s’abonner', 'Rechazar y pagar', 'Rifiuta e abbonati'])
    expect(intentOf(label, true), label).toBeUndefined()
})

test('in any other dialog, only a label that closes it counts', () => {
  for (const label of ['OK', 'Decline', 'Reject', 'Confirm', 'Close account', 'Cancel subscription', 'No', 'Continue'])
    expect(intentOf(label, false), label).toBeUndefined()
  for (const label of ['Cancel', 'No thanks', 'Not now', 'Close dialog']) expect(intentOf(label, false)).toBe('close')
})

test('tells a request for consent from other talk of cookies', () => {
  expect(asksConsent('We use cookies to improve this site.')).toBe(true)
  expect(asksConsent('Vi bruker informasjonskapsler.')).toBe(true)
  expect(asksConsent('We and our 812 partners store data on your device.')).toBe(true)
  expect(asksConsent('Order 12 chocolate cookies? OK')).toBe(false)
})
