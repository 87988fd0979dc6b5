import AppKit
import BridgeCore

/// Virtual key codes, as in HIToolbox's Events.h.
enum KeyCodes {
  static let named: [NamedKey: CGKeyCode] = [
    .enter: 36, .tab: 48, .backspace: 51, .escape: 53, .home: 115, .pageUp: 116, .delete: 117, .end: 119,
    .pageDown: 121, .arrowLeft: 123, .arrowRight: 124, .arrowDown: 125, .arrowUp: 126, .f1: 122, .f2: 120, .f3: 99,
    .f4: 118, .f5: 96, .f6: 97, .f7: 98, .f8: 100, .f9: 101, .f10: 109, .f11: 103, .f12: 111,
  ]

  static let modifiers: [Modifier: CGKeyCode] = [.meta: 55, .shift: 56, .alt: 58, .control: 59]

  /// The US layout by key code. Return and Tab stand at 36 and 48.
  private static let us: [Character] = Array("asdfhgzxcv§bqweryt123465=97-80]ou[ip\rlj'k;\\,/nm.\t `")

  /// The key that has the character on the user's layout: by its US place, Command+A would be Command+Q in France.
  /// Layouts with no Latin letters take their shortcuts from the US places.
  static func code(for character: Character) -> CGKeyCode? {
    let wanted = character.lowercased()
    for index in us.indices {
      guard let event = CGEvent(keyboardEventSource: nil, virtualKey: CGKeyCode(index), keyDown: true) else { continue }
      event.flags = []
      if text(of: event) == wanted { return CGKeyCode(index) }
    }
    return us.firstIndex { String($0) == wanted }.map { CGKeyCode($0) }
  }

  static func text(of event: CGEvent) -> String {
    var units = [UniChar](repeating: 0, count: 8)
    var count = 0
    event.keyboardGetUnicodeString(maxStringLength: 8, actualStringLength: &count, unicodeString: &units)
    return String(decoding: units.prefix(count), as: UTF16.self)
  }

  static func flag(of modifier: Modifier) -> CGEventFlags {
    switch modifier {
    case .shift: return CGEventFlags.maskShift
    case .control: return CGEventFlags.maskControl
    case .alt: return CGEventFlags.maskAlternate
    case .meta: return CGEventFlags.maskCommand
    }
  }

  static func flags(of modifiers: Set<Modifier>) -> CGEventFlags {
    var flags: CGEventFlags = []
    for modifier in modifiers { flags.insert(flag(of: modifier)) }
    return flags
  }

  static func chord(of event: CGEvent) -> Chord? {
    let code = CGKeyCode(truncatingIfNeeded: event.getIntegerValueField(CGEventField.keyboardEventKeycode))
    var modifiers = Set(Modifier.allCases.filter { event.flags.contains(flag(of: $0)) })
    if let key = named.first(where: { $0.value == code })?.key { return Chord(.named(key), modifiers: modifiers) }
    guard let character = text(of: event).first, let scalar = character.unicodeScalars.first else { return nil }
    if scalar.value < 32 {
      // Control turns a letter into a control character.
      return Int(code) < us.count ? Chord(.character(us[Int(code)]), modifiers: modifiers) : nil
    }
    // Option alone is how a Mac types symbols, and the character already shows its effect.
    if modifiers.isDisjoint(with: [Modifier.meta, Modifier.control]) { modifiers = [] }
    return Chord(.character(character), modifiers: modifiers)
  }
}
