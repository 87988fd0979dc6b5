import BridgeCore
import CX11

/// Finds the key that types a symbol on the user's layout, and lends an unused key to a symbol that has none.
final class Keymap {
  private var lent: [KeyCode] = []

  static func symbol(for key: Key) -> [KeySym] {
    switch key {
    case .named(let key): [XStringToKeysym(symbolName(key))]
    // Latin-1 is its own keysym; the rest of Unicode is offset.
    case .character(let character): character.unicodeScalars.map { KeySym($0.value + ($0.value < 256 ? 0 : 1 << 24)) }
    }
  }

  static func key(for symbol: KeySym) -> Key? {
    let name = XKeysymToString(symbol).map { String(cString: $0) }
    if let named = NamedKey.allCases.first(where: { symbolName($0) == name }) { return .named(named) }
    if name == "KP_Enter" { return .named(.enter) }
    if name == "ISO_Left_Tab" { return .named(.tab) }
    let isLatin1 = (0x20..<0x100).contains(symbol)
    guard isLatin1 || symbol >> 24 == 1, let scalar = Unicode.Scalar(UInt32(symbol & 0xff_ffff)) else { return nil }
    return .character(Character(scalar))
  }

  private static func symbolName(_ key: NamedKey) -> String {
    switch key {
    case .enter: "Return"
    case .backspace: "BackSpace"
    case .pageUp: "Prior"
    case .pageDown: "Next"
    case .arrowLeft, .arrowUp, .arrowRight, .arrowDown: String(key.rawValue.dropFirst("Arrow".count))
    default: key.rawValue
    }
  }

  static func mask(of modifier: Modifier) -> UInt32 {
    switch modifier {
    case .shift: UInt32(ShiftMask)
    case .control: UInt32(ControlMask)
    case .alt: UInt32(Mod1Mask)
    case .meta: UInt32(Mod4Mask)
    }
  }

  static func code(of modifier: Modifier, on server: XServer) -> KeyCode {
    XKeysymToKeycode(server.display, XStringToKeysym(modifier == .meta ? "Super_L" : "\(modifier.rawValue)_L"))
  }

  /// `drain` is called before a lent key changes its meaning, which an app must not see ahead of the old one's press.
  func locate(_ symbol: KeySym, on server: XServer, drain: () throws -> Void) throws -> (code: KeyCode, shift: Bool) {
    let rows = mapping(of: server)
    for level in 0...1 {
      if let row = rows.first(where: { $0.symbols[level] == symbol }) { return (row.code, level == 1) }
    }
    var code = rows.last { $0.symbols.allSatisfy { $0 == 0 } }?.code
    if code == nil, !lent.isEmpty {
      try drain()
      code = lent.removeFirst()
    }
    guard let code else { throw BridgeError(.unsupported, "The keyboard has no free key for this character.") }
    lent.append(code)
    assign(symbol, to: code, on: server)
    return (code, false)
  }

  func restore(on server: XServer) {
    for code in lent { assign(0, to: code, on: server) }
    lent = []
  }

  func mapping(of server: XServer) -> [(code: KeyCode, symbols: [KeySym])] {
    var (first, last, width): (Int32, Int32, Int32) = (0, 0, 0)
    XDisplayKeycodes(server.display, &first, &last)
    guard let table = XGetKeyboardMapping(server.display, KeyCode(first), last - first + 1, &width) else { return [] }
    defer { XFree(table) }
    return (first...last).map { code in
      (KeyCode(code), Array(UnsafeBufferPointer(start: table + Int((code - first) * width), count: Int(width))) + [0])
    }
  }

  private func assign(_ symbol: KeySym, to code: KeyCode, on server: XServer) {
    var symbols = [symbol, symbol]
    XChangeKeyboardMapping(server.display, Int32(code), 2, &symbols, 1)
    server.sync()
  }
}
