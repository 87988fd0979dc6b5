/** Finds the secrets that a page gives away by its words: a random string under "API key", a list under "Recovery codes". */
import { looksRandom, randomStringsIn } from './random-strings.ts'

/** "Password" in many languages. Some are stems, so none needs a word's end. */
export const PASSWORD_WORDS = [
  'passw(?:or)?[dt]|kennwort|wachtwoord|lösenord|passord|adgangskode|salasana|parool|slaptažodis|lykilorð',
  'mot de passe|contraseña|contrasenya|\\bsenha|palavra.passe|\\bparol[aăe]|hasło|\\bheslo|\\bgeslo|lozinka|jelszó|şifre',
  'парол|κωδικ|סיסמ|كلمة (?:المرور|السر)|گذرواژه|رمز|पासवर्ड|รหัสผ่าน|mật khẩu|kata (?:sandi|laluan)',
  '密[码碼]|口令|パスワード|暗証番号|비밀번호|암호',
].join('|')
const SECRET = [
  'tokens?|secrets?|pass(?:phrase|code)s?|credentials?|bearer',
  '(?:api|app|access|secret|private|master|auth|signing|encryption|session|subscription|licen[cs]e|recovery|setup|stream|admin|service|new|your|this) ?keys?',
  '(?:recovery|backup|scratch|verification|security|access|authori[sz]ation|authentication|activation|invit\\w+|one time|sign in|login) codes?',
  'jeton|\\p{L}*schlüssel|clé|clave|chave|токен|ключ',
].join('|')
const HARMLESS = [
  'ids?|uuid|guid|identifier|number|reference|commits?|sha\\d*|hash|checksum|digest|fingerprint|revision|version',
  'order|invoice|tracking|transaction|request|trace',
  '(?:public|publishable|site|idempotency|cache|project|primary|foreign|object|partition|routing) keys?',
  '(?:promo|coupon|discount|product|tracking|error|source|postal|bar) codes?|(?:page|sync|design) tokens?',
].join('|')
const MENTION = new RegExp(
  `(?<!\\p{L})(?:(?<harmless>${HARMLESS})|${SECRET}|(?:keys?|codes?)(?=(?: (?:is|was|value|provided))?[^\\p{L}]*$))(?!\\p{L})|${PASSWORD_WORDS}|密钥|令牌|トークン|キー`,
  'gu',
)
const BACKUP_CODES = /(?:recovery|backup|scratch|emergency) (?:codes?|keys?|tokens?)/
/** `a1b2c-3d4e5`, `ABCD-EFGH`, `48291736`, but not a date. */
const BACKUP_CODE = /^(?!\d{4}-\d\d-\d\d$)(?=.{8,40}$)(?:(?=.*\d)[A-Za-z\d-]+|[A-Z]+|[A-Za-z]{4,6}(?:-[A-Za-z]{4,6})+)$/
/** A key that is set out to be read aloud: `JBSW Y3DP EHPK 3PXP`, `4829 1736`. */
const GROUPS = /^(?:[A-Z\d]{4,5}(?: [A-Z\d]{4,5})+|[a-z\d]{4}(?: [a-z\d]{4}){3,})$/
const ONE_TIME_CODE =
  /\b(?:(?:verification|verify|security|authentication|authenticator|auth|login|log in|sign in|sms|email|access|recovery|backup|digit|factor|step|2fa|mfa) (?:code|pin)|one time|t?otp|2fa|passcode|code (?:from|in) (?:your|the) (?:app|authenticator|phone|e?mail)|code (?:that )?(?:we|was) (?:just )?(?:sent|emailed|texted))\b(?! (?:fee|payment|purchase|donation|amount|charge|price|cost|offer))|bestätigungscode|einmal(?:code|passwort)|code de vérification|código de verifica|验证码|確認コード|認証コード/
/** A label that leaves it to the words before it to say what the value is. */
const VAGUE = /^(?:|value|copy|copied|show|hide|here it is|content|result|output)$/

const INLINE = /^(?:span|b|i|u|em|strong|small|mark|abbr|code|kbd|samp|tt|font|wbr|a|button|svg)$/
/** Their text names where they lead or what they do, and not what follows them. */
const NO_LABEL = /^(?:a|button|nav|select|svg|title)$/
const UNREAD = /^(?:script|style|noscript|template)$/
/** How many blocks of text before a value may say what it is. */
const REACH = 3

/** `apiKey`, `api_key` and `API-Key` all give `api key`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replace(/[^\p{L}\p{M}\d]+/gu, ' ')
    .trim()
    .toLowerCase()
}

/** Whether these words announce a secret, by the last thing that they name: `Token ID` does not. Undefined if they name none. */
export function announcesSecret(label: string): boolean | undefined {
  const last = [...wordsOf(label.slice(-300)).matchAll(MENTION)].at(-1)
  return last && last.groups?.harmless === undefined
}

/** Whether a field with this label asks for a code that signs somebody in. A postal or a promo code does not. */
export function asksForOneTimeCode(label: string): boolean {
  return ONE_TIME_CODE.test(wordsOf(label).replace(/\b2 fa\b/, '2fa'))
}

type Attributes = Partial<Record<string, string>>

interface Open {
  tag: string
  attributes: Attributes
  /** Of a table: the text of each header in its first row. */
  headers?: string[]
  /** Of a table: the row and the column that are being read, from 0. */
  row: number
  column: number
}

interface Block {
  text: string
  /** It is a term, a header or a label, so it names the value after it and nothing further up does. */
  isLabel: boolean
}

/** Give it a document from start to end, be that a DOM, HTML or an accessibility tree. */
export class LabelReader {
  readonly secrets = new Set<string>()
  readonly #open: Open[] = []
  #blocks: Block[] = [{ text: '', isLabel: false }]
  /** The label of the value that came last. It also holds for the next, if no words come between. */
  #carried: Block[] | undefined
  #unread = 0
  #noLabel = 0

  open(tag: string, attributes: Attributes = {}): void {
    const table = this.#table()
    if (table && tag === 'tr') Object.assign(table, { row: table.row + 1, column: -1 })
    if (table && (tag === 'td' || tag === 'th')) table.column++
    this.#open.push({ tag, attributes, headers: tag === 'table' ? [] : undefined, row: -1, column: -1 })
    this.#cross(tag, 1)
    if (/^(?:dt|th|label)$/.test(tag)) this.#blocks.at(-1)!.isLabel = true
    // A button that copies a masked key holds the whole of it.
    const held = tag === 'input' ? attributes.value : attributes['data-clipboard-text']
    if (held && attributes.type !== 'hidden' && !/^(?:checkbox|radio)$/.test(attributes.type ?? '')) this.#judge(held)
  }

  close(): void {
    this.#cross(this.#open.pop()?.tag ?? '', -1)
  }

  text(text: string): void {
    if (this.#unread > 0 || !text.trim()) return
    const rest = this.#judge(text)
    const table = this.#table()
    if (table?.row === 0 && this.#open.some(({ tag }) => tag === 'th'))
      table.headers![table.column] = `${table.headers![table.column] ?? ''} ${text}`
    if (this.#noLabel > 0 || !/\p{L}{2}/u.test(rest)) return
    this.#carried = undefined
    const block = this.#blocks.at(-1)!
    block.text = `${block.text} ${rest}`.slice(-300)
  }

  #table(): Open | undefined {
    return this.#open.findLast(({ headers }) => headers)
  }

  #cross(tag: string, depth: 1 | -1): void {
    if (UNREAD.test(tag)) this.#unread += depth
    if (NO_LABEL.test(tag)) this.#noLabel += depth
    if (INLINE.test(tag)) return
    const filled = this.#blocks.filter(({ text }) => text)
    const isLabel = depth === 1 && !this.#blocks.at(-1)!.text && this.#blocks.at(-1)!.isLabel
    this.#blocks = [...filled.slice(-REACH), { text: '', isLabel }]
  }

  /** Notes the secrets in `text`, and gives the words after its last value. */
  #judge(text: string): string {
    if (text.length < 6) return text
    const codes = this.#codesIn(text.trim())
    for (const code of codes) this.secrets.add(code)
    if (codes.length > 0) return this.#useUpLabel('')

    let done = 0
    for (const { value, index } of randomStringsIn(text)) {
      // Dots and bars join the parts of one key, as in `12|Qm7x…`.
      const before = /[\w.|~-]*$/.exec(text.slice(Math.max(done, index - 200), index))![0]
      const after = /^(?:[.|~:][\w+/=-]+)*/.exec(text.slice(index + value.length, index + 4096))![0]
      if (index < done) continue
      const [lead, end] = [text.slice(done, index - before.length), index + value.length + after.length]
      const isAddress = lead.endsWith('/') || this.#open.some(({ attributes }) => attributes.href?.includes(value))
      const isSecret = !isAddress && (announcesSecret(lead) ?? this.#isAnnounced(text.slice(end, end + 40)))
      if (isSecret) this.secrets.add(before + value + after).add(value)
      done = end
    }
    return done === 0 ? text : this.#useUpLabel(text.slice(done))
  }

  #useUpLabel(rest: string): string {
    this.#carried ??= this.#blocks
    this.#blocks = [{ text: '', isLabel: false }]
    return rest
  }

  #context(): Block[] {
    return (this.#carried ?? this.#blocks).filter(({ text }) => text).reverse()
  }

  /** Codes that are too short or too plain to look random, and so need a label that leaves no doubt. */
  #codesIn(text: string): string[] {
    if (!/\d|[A-Z]{4}|-|^\w{4} \w{4} \w{4} /.test(text)) return []
    const [, lead, number] = /^(.{0,80}?)(?:^|: ?| is )(\d{3}[ -]?\d{3,5})(?:$|\.(?!\d))/.exec(text) ?? []
    if (number && asksForOneTimeCode((lead || this.#context()[0]?.text || '').slice(-40))) return [number]
    const items = text.split(/\s*[\n,]\s*/).map((item) => item.replace(/^\d{1,2}[.)] /, ''))
    const codes = items.flatMap((item) => (GROUPS.test(item) ? item : item.split(/\s+/)))
    const squeezed = codes.map((code) => code.replaceAll(' ', ''))
    if (this.#noLabel > 0 || !squeezed.every((code) => BACKUP_CODE.test(code) || looksRandom(code))) return []
    const isBackup = this.#context().some((block) => BACKUP_CODES.test(wordsOf(block.text)))
    const isKey = GROUPS.test(text) && looksRandom(squeezed[0]!) && this.#isAnnounced('')
    return isBackup || isKey ? [...codes, ...squeezed] : []
  }

  /** The nearest words that say anything decide: the element's own, its column's, then those before it. */
  #isAnnounced(following: string): boolean {
    const table = this.#table()
    const { attributes: own = {} } = this.#open.at(-1) ?? {}
    const named = [own['aria-label'], own.name, own.id, own['data-testid']].map((text = '') => ({
      text,
      isLabel: false,
    }))
    const column = { text: (table && table.row > 0 && table.headers![table.column]) || '', isLabel: true }
    const trailing = { text: /^\s*is\b[^.]*/.exec(following)?.[0] ?? '', isLabel: false }
    for (const { text, isLabel } of [...named, trailing, column, ...this.#context()]) {
      const verdict = announcesSecret(text)
      if (verdict !== undefined) return verdict
      const words = wordsOf(text)
      if ((isLabel || text.trimEnd().endsWith(':')) && words.split(' ').length <= 3 && !VAGUE.test(words)) return false
    }
    return false
  }
}

/** A node of a whole accessibility tree, or of a change to one. */
export interface TreePart {
  role?: string
  name?: string
  text?: string
  children?: (string | TreePart)[]
}

const TAG_OF_ROLE: Attributes = {
  table: 'table',
  grid: 'table',
  row: 'tr',
  cell: 'td',
  gridcell: 'td',
  columnheader: 'th',
  rowheader: 'th',
  term: 'dt',
  link: 'a',
  button: 'button',
  navigation: 'nav',
  code: 'code',
  strong: 'strong',
}

/** The tag that `LabelReader` knows an element with this role by. */
export function tagOfRole(role: string | null | undefined): string | undefined {
  return TAG_OF_ROLE[role ?? '']
}

export function labelledInTree(root: TreePart): Set<string> {
  const reader = new LabelReader()
  const visit = (part: string | TreePart): void => {
    if (typeof part === 'string' || part.text !== undefined)
      return reader.text(typeof part === 'string' ? part : part.text!)
    const { role, name = '', children = [] } = part
    reader.open(tagOfRole(role) ?? 'div', role === 'textbox' ? { 'aria-label': name } : {})
    for (const child of children.length > 0 ? children : [name]) visit(child)
    reader.close()
  }
  visit(root)
  return reader.secrets
}
