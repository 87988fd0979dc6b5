/// Which apps a run may read or drive.
struct Policy {
  /// Apps that hold credentials or grant permissions. No entry of `mac.allow` opens these.
  private static let refused = [
    "com.apple.keychainaccess", "com.apple.passwords*", "com.apple.systempreferences*", "com.apple.settings*",
    "com.apple.securityagent*", "com.apple.loginwindow", "com.apple.localauthentication*",
    "com.apple.authenticationservices*", "com.apple.usernotificationcenter", "com.apple.accessibility.universalaccess*",
    "*1password*", "com.agilebits.*", "*bitwarden*", "*keepass*", "*lastpass*", "*dashlane*", "*enpass*", "*nordpass*",
    "*roboform*", "*keepersecurity*", "com.callpod.*", "com.markmcguill.strongbox*", "com.hicknhacksoftware.macpass",
    "me.proton.pass*", "proton-pass", "seahorse", "secrets", "kwalletmanager*", "gcr-prompter", "pinentry*", "polkit*",
    "gnome-control-center", "systemsettings*", "xfce4-settings-manager",
  ]
  /// Names that suggest such an app. It may be the user's own, so naming it in full opens it, but a wildcard does not.
  private static let suspect = ["*password*", "*passwd*", "*keychain*", "*keyring*", "*vault*", "*authenticator*"]

  let allow: [String]

  func permits(_ id: String) -> Bool { refusal(of: id) == nil }

  func check(_ id: String) throws {
    if let refusal = refusal(of: id) { throw refusal }
  }

  private func refusal(of id: String) -> BridgeError? {
    func listed(in patterns: [String]) -> Bool { patterns.contains { Self.matches(id, glob: $0) } }
    if listed(in: Self.refused) {
      return BridgeError(
        .appNotAllowed, "\(quoted(id)) holds passwords or system settings, so no entry of mac.allow opens it.")
    }
    if listed(in: allow.filter { !$0.contains("*") }) || (listed(in: allow) && !listed(in: Self.suspect)) { return nil }
    let cause = listed(in: allow) ? "may hold passwords, so a wildcard does not cover it" : "is not in mac.allow"
    return BridgeError(
      .appNotAllowed, "\(quoted(id)) \(cause).", "Add it in the config: ridealong({ mac: { allow: [\(quoted(id))] } })")
  }

  /// `*` stands for any text. Case is ignored, as it is in bundle identifiers.
  static func matches(_ id: String, glob: String) -> Bool {
    var rest = Substring(id.lowercased())
    var parts = glob.lowercased().split(separator: "*", omittingEmptySubsequences: false)
    let head = parts.removeFirst()
    guard let tail = parts.popLast() else { return rest == head }
    guard rest.hasPrefix(head) else { return false }
    rest = rest.dropFirst(head.count)
    for part in parts where !part.isEmpty {
      guard let found = rest.firstRange(of: part) else { return false }
      rest = rest[found.upperBound...]
    }
    return rest.hasSuffix(tail)
  }
}
