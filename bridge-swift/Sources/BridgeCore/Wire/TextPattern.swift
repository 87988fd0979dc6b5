import Foundation

/// `TextPattern` in framework/shared/text-pattern.ts. The protocol examples hold the two to the same answers.
struct TextPattern: Codable, Equatable {
  var text: String?
  var whole: Bool?
  var ignoreCase: Bool?
  var raw: Bool?
  var regex: String?
  var flags: String?

  static func exactly(_ text: String) -> TextPattern { TextPattern(text: text, whole: true, ignoreCase: false) }

  /// Does the preparing once, for a pattern that is about to meet every node of a tree.
  func matcher() throws -> (String) -> Bool {
    if let regex {
      let expression = try compile(javaScript: regex, flags: flags ?? "")
      func test(_ value: String) -> Bool {
        expression.firstMatch(in: value, range: NSRange(location: 0, length: value.utf16.count)) != nil
      }
      return { test($0) || test(normalizeSpace($0)) }
    }
    // Code units, as in JavaScript: Swift's own comparison would equate different spellings of an accent.
    func prepare(_ value: String) -> [UInt16] {
      let spaced = raw == true ? value : normalizeSpace(value)
      return Array((ignoreCase == true ? spaced.lowercased() : spaced).utf16)
    }
    let wanted = prepare(try required(text, "text"))
    return { whole == true ? prepare($0) == wanted : wanted.isEmpty || prepare($0).firstRange(of: wanted) != nil }
  }
}

func normalizeSpace(_ text: String) -> String {
  var result = String.UnicodeScalarView()
  var gap = false
  for scalar in text.unicodeScalars where scalar != "\u{200b}" && scalar != "\u{ad}" {
    if scalar.properties.isWhitespace || scalar == "\u{feff}" {
      gap = !result.isEmpty
      continue
    }
    if gap { result.append(" ") }
    gap = false
    result.append(scalar)
  }
  return String(result)
}

/// `3` rather than `3.0`, as JavaScript writes it.
public func plainNumber(_ number: Double) -> String {
  Int(exactly: number).map { String($0) } ?? String(number)
}

/// Text of an app's, as a message shows it: in quotes, cut short, and with nothing that a terminal would obey.
func quoted(_ text: String) -> String {
  (text.count > 60 ? String(text.prefix(59)) + "…" : text).debugDescription
}

/// Rewrites the few constructs that ICU reads differently from JavaScript.
private func compile(javaScript source: String, flags: String) throws -> NSRegularExpression {
  let asciiClasses: [Character: String] = ["d": "[0-9]", "D": "[^0-9]", "w": "[A-Za-z0-9_]", "W": "[^A-Za-z0-9_]"]
  var rest = Substring(source)
  var pattern = ""
  var inClass = false
  while let character = rest.popFirst() {
    switch character {
    case "\\":
      let escaped = rest.popFirst() ?? "\\"
      pattern += escaped == "u" && rest.first == "{" ? "\\x" : asciiClasses[escaped] ?? "\\\(escaped)"
      if "upP".contains(escaped), rest.first == "{", let end = rest.firstIndex(of: "}") {
        pattern += rest[...end]
        rest = rest[end...].dropFirst()
      }
    case "[" where !inClass && rest.hasPrefix("^]"):
      pattern += "[\\s\\S]"
      rest = rest.dropFirst(2)
    case "[" where !inClass, "]":
      inClass = character == "["
      pattern.append(character)
    case "[", "&", ":", "}", "{":
      let repeats = character == "{" && !inClass ? rest.prefix { $0.isNumber || $0 == "," } : ""
      if repeats.first?.isNumber == true, rest.dropFirst(repeats.count).first == "}" {
        pattern += "{\(repeats)}"
        rest = rest.dropFirst(repeats.count + 1)
      } else {
        pattern += character == ":" && !inClass ? ":" : "\\\(character)"
      }
    case "$" where !inClass && !flags.contains("m"):
      pattern += "\\z"
    default:
      pattern.append(character)
    }
  }
  var options: NSRegularExpression.Options = []
  if flags.contains("i") { options.insert(.caseInsensitive) }
  if flags.contains("m") { options.insert(.anchorsMatchLines) }
  if flags.contains("s") { options.insert(.dotMatchesLineSeparators) }
  guard let expression = try? NSRegularExpression(pattern: pattern, options: options) else {
    throw BridgeError(.invalidArgument, "The bridge cannot use the regular expression /\(source)/.")
  }
  return expression
}
