/**
 * What the buttons of an overlay say, in English, Norwegian, German, French, Spanish, Italian and Portuguese, in
 * that order. Each is tested against a label in lower case, without accents and punctuation.
 */

export type Intent = 'decline' | 'save' | 'settings' | 'close' | 'accept'

export function plain(text: string): string {
  return text
    .toLowerCase()
    .replaceAll('ø', 'o')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\d×✕✖✗╳⨯]+/gu, ' ')
    .trim()
}

const anywhere = (...languages: string[]): RegExp => new RegExp(`(?:^| )(?:${languages.join('|')})(?: |$)`)
const whole = (...languages: string[]): RegExp => new RegExp(`^(?:${languages.join('|')})$`)

const ONLY = 'only|just|kun|bare|nur|uniquement|seulement|solo|solamente|soltanto|apenas|somente|so'
const NEEDED = [
  'necessary|essentials?|required|nodvendige?|notwendige[ns]?|erforderliche[ns]?|essen[zt]ielle[ns]?',
  'necessaires?|essentiels?|necesari[ao]s|esenciales|necessari[ao]?s?|essenziali|tecnici|essenciais',
].join('|')

const DECLINE = anywhere(
  'reject|decline|refuse|deny|disagree|disallow|opt out|(?:do not|don t) (?:accept|agree|consent|allow)|without (?:accepting|agreeing)',
  'avvis|avsla|(?:godta|tillat|samtykker?) ikke|ikke (?:godta|tillat)|uten a (?:godta|samtykke)',
  'ablehnen|lehne .*ab|verweigern|nicht (?:zustimmen|akzeptieren|einverstanden)|ohne (?:zustimmung|einwilligung|zu akzeptieren)',
  'refuser|rejeter|sans accepter|n accepte pas',
  'rechazar|rechazo|denegar|no acept(?:o|ar)|sin aceptar',
  'rifiut[ao]|rifiutare|nega|non accetto|senza accettare',
  'rejeitar|recusar|nao (?:aceito|concordo)|sem aceitar',
  `(?:${ONLY}) (?:.* )?(?:${NEEDED})|(?:${NEEDED}) (?:.* )?(?:${ONLY})`,
  `(?:accept|allow|use|godta|tillat|accepter|aceptar|accetta|aceitar) (?:(?:the|les|las|i|os|strictly|cookies?) )*(?:${NEEDED})`,
  `^(?:${NEEDED}) (?:cookies )?(?:akzeptieren|zulassen|erlauben)`,
)

const NO_THANKS = whole(
  'no thanks?(?: you)?|not now|(?:maybe |remind me )?later',
  'nei takk|ikke na|(?:kanskje )?senere',
  'nein danke|(?:nicht jetzt|jetzt nicht)|(?:vielleicht )?spater',
  'non merci|pas maintenant|plus tard',
  'no gracias|ahora no|mas tarde',
  'no grazie|non ora|piu tardi',
  'nao obrigad[oa]|agora nao|mais tarde',
)

/** Whole labels only: "Close account" and "Cancel order" close no overlay. */
const CLOSE = whole(
  '[x×✕✖✗╳⨯]',
  '(?:close|dismiss|hide)(?: (?:this|the))?(?: (?:cookie|dialog|modal|pop ?up|banner|window|message|notice|notification|overlay|ad))*',
  'cancel|skip(?: (?:tour|intro|for now))?|(?:ok |okay )?got it',
  'lukk(?: (?:vindu|dialog)(?:et|en)?)?|avbryt|hopp over',
  '(?:(?:fenster|dialog|hinweis|banner) )?schlie(?:ß|ss)en|abbrechen|uberspringen|verstanden',
  'fermer(?: la (?:fenetre|banniere))?|annuler|(?:j ai )?compris',
  'cerrar(?: (?:ventana|dialogo))?|cancelar|omitir|entendido',
  'chiudi(?: finestra)?|annulla|salta|ho capito',
  'fechar(?: janela)?|pular|entendi',
)

const SAVE = anywhere(
  'save|confirm|(?:allow|accept) (?:selection|selected)',
  'lagre|bekreft|(?:godta|tillat) (?:valgte|utvalg)',
  'speichern|bestatigen|auswahl (?:erlauben|akzeptieren)',
  'enregistrer|confirmer|valider',
  'guardar|confirmar',
  'salva|conferma',
  'salvar',
)

const SETTINGS = anywhere(
  'settings|preferences|options|manage|customi[sz]e|choices',
  'innstillinger|tilpass|administrer',
  '(?:cookie)?einstellungen|anpassen|verwalten|optionen',
  'parametrer|parametres|personnaliser|gerer',
  'configurar|configuracion|preferencias|personalizar|gestionar|opciones',
  'impostazioni|preferenze|personalizza|gestisci|opzioni',
  'definicoes|configuracoes|gerir|gerenciar|opcoes',
)

const ACCEPT = anywhere(
  'accept|agree|allow|ok|okay|understand|understood|continue',
  'godta|godtar|aksepter|tillat|samtykker?|jeg forstar',
  'akzeptieren|zustimmen|stimme zu|einverstanden|erlauben|zulassen|annehmen',
  'accepter|accepte|autoriser|d accord',
  'aceptar|acepto|permitir|de acuerdo',
  'accetta|accetto|acconsento|consenti',
  'aceitar|aceito|concordo',
)

const EVERYTHING = anywhere('all|alle|alles|tout|tous|tod[ao]s?|tutt[io]|tudo')

/** "Reject and subscribe" leads to a bill. */
const COSTS = /subscri|(?:^| )(?:pay|buy|betal|kjop|paga)|abonn|abo(?: |$)|suscri|abbona|assin/

/** A cookie that is meant to be eaten is not named beside one of these. */
const COOKIES = /cookie|informasjonskaps|traceurs|temoins/
const TRACKING = anywhere(
  'uses?|using|consent|privacy|experience|policy|site|website|necessary|essential|analytics|preferences|settings|accept|reject',
  'bruker|bruk|samtykke|personvern|godta',
  'verwende[nt]|nutz(?:en|t)|einwilligung|datenschutz|akzeptieren',
  'utilis\\w+|consentement|accepter',
  'usa\\w*|utiliz\\w+|consentimiento|privacidad|aceptar',
  'usiamo|consenso|accetta',
  'consentimento|privacidade|aceitar',
)
const PARTNERS =
  /(?:we|vi|wir|nous|nosotros|noi|nos) (?:and|og|und|et|y|e) .{0,20}(?:partne|partenaires|socios|parceiros)|value your privacy/

export function asksConsent(text: string): boolean {
  const words = plain(text)
  return (COOKIES.test(words) && TRACKING.test(words)) || PARTNERS.test(words)
}

/** Outside a request for consent, nothing but closing is safe: "Decline" and "OK" answer real questions. */
export function intentOf(label: string, isConsent: boolean): Intent | undefined {
  const words = plain(label)
  if (words.length > 70) return undefined
  if (NO_THANKS.test(words)) return isConsent ? 'decline' : 'close'
  if (CLOSE.test(words)) return 'close'
  if (!isConsent || COSTS.test(words)) return undefined
  if (DECLINE.test(words) || /^(?:no|nei|nein|non|nao)$/.test(words)) return 'decline'
  if (ACCEPT.test(words) && EVERYTHING.test(words)) return 'accept'
  if (SAVE.test(words)) return 'save'
  if (ACCEPT.test(words)) return 'accept'
  return SETTINGS.test(words) ? 'settings' : undefined
}
