import { isSecretName } from '../../core/secrets/names.ts'

/** Another tool's file does not say that a field hides its text, so its label has to. */
const PASSWORD = new RegExp(
  [
    'passw(?:or)?[dt]|kennwort|wachtwoord|lösenord|passord|adgangskode|salasana|parool|slaptažodis|lykilorð',
    'mot de passe|contraseña|contrasenya|\\bsenha|palavra-passe|\\bparol[aăe]|hasło|\\bheslo|\\bgeslo|lozinka|jelszó|şifre',
    'парол|κωδικ|סיסמ|كلمة (?:المرور|السر)|گذرواژه|رمز|पासवर्ड|รหัสผ่าน|mật khẩu|kata (?:sandi|laluan)',
    '密[码碼]|口令|パスワード|暗証番号|비밀번호|암호',
  ].join('|'),
  'iu',
)

/** For a label, or a selector that ends in the field's id or name. */
export function namesPassword(text: string): boolean {
  const names = text.match(/(?<=#|(?:name|id)=["']?)[\w-]+(?=["'\]]*$)/g) ?? []
  return PASSWORD.test(text) || names.some(isSecretName)
}
