/// A locator as data: `Query` in framework/shared/query.ts.
typealias Query = [QueryStep]

struct QueryStep: Codable, Equatable {
  enum Kind: String, Codable {
    case role, text, label, placeholder, altText, title, testId, selector, ref, filter, nth, and, or, frame
  }

  var by: Kind
  var role: String?
  var name: TextPattern?
  var checked: Bool?
  var disabled: Bool?
  var expanded: Bool?
  var includeHidden: Bool?
  var level: Int?
  var pressed: Bool?
  var selected: Bool?
  var pattern: TextPattern?
  var attribute: String?
  var ref: String?
  var hasText: TextPattern?
  var hasNotText: TextPattern?
  var has: Query?
  var hasNot: Query?
  var visible: Bool?
  var index: Int?
  var query: Query?
}

extension Query {
  /// Closed menus are most of a typical tree, so hidden elements are read only for a query that asks for them.
  var wantsHidden: Bool {
    contains { $0.includeHidden == true || [$0.has, $0.hasNot, $0.query].contains { $0?.wantsHidden == true } }
  }
}

/// An assertion as data: `Condition` in framework/shared/protocol/conditions.ts, less those that mean nothing in an app.
struct Condition: Codable, Equatable {
  enum Kind: String, Codable {
    case state, count, string, strings, attribute, inViewport, title
  }

  enum State: String, Codable {
    case attached, visible, enabled, editable, checked, indeterminate, focused, empty
  }

  enum Field: String, Codable {
    case text, innerText, value, id, role, name, description
  }

  var `is`: Kind
  var state: State?
  var count: Int?
  var field: Field?
  var pattern: TextPattern?
  var patterns: [TextPattern]?
  var whole: Bool?
  var name: String?
  var ratio: Double?
}

struct Verdict: Encodable {
  var met: Bool
  var received: AnyEncodable?
  var note: String?
}

/// Unwraps a field that the step's kind requires.
func required<Value>(_ value: Value?, _ field: String) throws -> Value {
  guard let value else { throw BridgeError(.badMessage, "The field \"\(field)\" is missing.") }
  return value
}
