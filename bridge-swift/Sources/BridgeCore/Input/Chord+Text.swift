extension Modifier {
  init?(name: String, platform: Platform) {
    let aliases: [String: Modifier] = [
      "controlormeta": platform.shortcutModifier, "ctrl": .control, "option": .alt, "command": .meta, "cmd": .meta,
    ]
    let lower = name.lowercased()
    guard let found = aliases[lower] ?? Self.allCases.first(where: { $0.rawValue.lowercased() == lower }) else {
      return nil
    }
    self = found
  }

  static func parse(_ names: [String], platform: Platform) throws -> Set<Modifier> {
    Set(
      try names.map { name in
        guard let modifier = Modifier(name: name, platform: platform) else {
          throw BridgeError(
            .invalidArgument, "\(quoted(name)) is not a modifier.", "Use Shift, Control, Alt, Meta or ControlOrMeta.")
        }
        return modifier
      })
  }
}

extension Chord {
  /// `KeyboardEvent.code` names, which the page's `press` takes too.
  private static let codes: [String: Character] = [
    "Space": " ", "Minus": "-", "Equal": "=", "Comma": ",", "Period": ".", "Slash": "/", "Backslash": "\\",
    "Semicolon": ";", "Quote": "'", "Backquote": "`", "BracketLeft": "[", "BracketRight": "]",
  ]

  /// `Enter`, `a`, `ControlOrMeta+Shift+z`, `Control++`.
  init(parsing text: String, platform: Platform) throws {
    var names = text.split(separator: "+", omittingEmptySubsequences: false).map { String($0) }
    var last = names.removeLast()
    if last.isEmpty, names.last == "" {
      names.removeLast()
      last = "+"
    }
    let modifiers = try Modifier.parse(names, platform: platform)
    let lettered = ["Key", "Digit"].contains(String(last.dropLast())) ? last.lowercased().last : nil
    if let named = NamedKey(rawValue: last) {
      self.init(.named(named), modifiers: modifiers)
    } else if let character = last.count == 1 ? last.first : Self.codes[last] ?? lettered {
      // In a shortcut the letter names a key, as on a menu: Control+A is Control+a, not Control+Shift+a.
      let isShortcut = !modifiers.subtracting([.shift]).isEmpty
      let cased = isShortcut ? character.lowercased() : modifiers.isEmpty ? String(character) : character.uppercased()
      self.init(Chord(typing: cased.count == 1 ? Character(cased) : character).key, modifiers: modifiers)
    } else {
      throw BridgeError(
        .invalidArgument, "\(quoted(last)) is not a key.",
        "Use a character, or a name such as Enter, Tab, Escape, ArrowLeft or F5. To enter text, use type().")
    }
  }

  init(typing character: Character) {
    self.init(character.isNewline ? .named(.enter) : character == "\t" ? .named(.tab) : .character(character))
  }

  /// The character that it types, unless it is a shortcut or a named key.
  var typed: Character? {
    guard case .character(let character) = key, modifiers.subtracting([.shift]).isEmpty else { return nil }
    return character
  }

  func copies(on platform: Platform) -> Bool {
    modifiers.contains(platform.shortcutModifier) && [.character("c"), .character("x")].contains(key)
  }

  /// As `init(parsing:)` reads it, and in a form that serves on both platforms.
  func text(on platform: Platform) -> String {
    let names = Modifier.allCases.filter(modifiers.contains).map {
      $0 == platform.shortcutModifier ? "ControlOrMeta" : $0.rawValue
    }
    switch key {
    case .named(let key): return (names + [key.rawValue]).joined(separator: "+")
    case .character(let character):
      return (names + [character == " " ? "Space" : String(character)]).joined(separator: "+")
    }
  }
}
