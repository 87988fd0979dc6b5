/// Decides a condition by the rules that `Verdict` states in framework/shared/protocol/conditions.ts.
struct Judge {
  private typealias Finding = (holds: Bool, received: (any Encodable)?)

  let condition: Condition
  let negate: Bool
  let attributes: (Node) throws -> [String: String]

  func verdict(onTitle title: String?) throws -> Verdict {
    guard let title else { return Verdict(met: false, received: nil, note: "The app has no window.") }
    return Verdict(met: try compare(title).holds != negate, received: AnyEncodable(title))
  }

  func verdict(on search: Search) throws -> Verdict {
    guard let finding = try finding(on: search) else {
      let absenceIsFalse = condition.is == .inViewport || condition.state == .attached || condition.state == .visible
      return Verdict(met: negate && absenceIsFalse, received: nil, note: search.hint)
    }
    return Verdict(met: finding.holds != negate, received: finding.received.map(AnyEncodable.init))
  }

  /// Nil when there is nothing to judge.
  private func finding(on search: Search) throws -> Finding? {
    switch condition.is {
    case .count:
      return (try search.matches.count == required(condition.count, "count"), search.matches.count)
    case .strings:
      let values = try search.matches.map(field)
      var patterns = try required(condition.patterns, "patterns").map { try $0.matcher() }[...]
      if condition.whole == true {
        return (values.count == patterns.count && zip(patterns, values).allSatisfy { $0($1) }, values)
      }
      for value in values where patterns.first?(value) == true { patterns.removeFirst() }
      return (patterns.isEmpty, values)
    case .title:
      return nil
    case .string:
      return try search.atMostOne().map { try compare(field(of: $0)) }
    case .state:
      return try search.atMostOne().map(state).map { ($0, $0) }
    case .attribute:
      guard let node = try search.atMostOne() else { return nil }
      guard let value = try attributes(node)[required(condition.name, "name")] else { return (false, Nothing()) }
      return condition.pattern == nil ? (true, value) : try compare(value)
    case .inViewport:
      guard let node = try search.atMostOne() else { return nil }
      guard node.isVisible, let frame = node.facts.frame, let area = node.visibleArea else { return (false, 0) }
      let ratio = area.width * area.height / (frame.width * frame.height)
      return (ratio >= (condition.ratio ?? 0) - 1e-9, ratio)
    }
  }

  private func compare(_ value: String) throws -> Finding {
    (try required(condition.pattern, "pattern").matcher()(value), value)
  }

  private func field(of node: Node) throws -> String {
    switch try required(condition.field, "field") {
    case .text, .innerText: return try readable(node).text
    case .id: return node.facts.identifier
    case .role: return node.role
    case .name: return node.name
    case .description: return node.facts.description
    case .value:
      guard try readable(node).value != nil || Roles.fields.contains(node.role) else {
        throw BridgeError(.wrongElement, "\(node.summary) has no value.", "Use toHaveText.")
      }
      return node.value ?? ""
    }
  }

  private func state(of node: Node) throws -> Bool {
    switch try required(condition.state, "state") {
    case .attached: true
    case .visible: node.isVisible
    case .enabled: node.facts.enabled
    case .editable: node.facts.enabled && node.facts.editable
    case .checked: try node.toggle() == .on
    case .indeterminate: try node.toggle() == .mixed
    case .focused: node.facts.focused
    case .empty: try normalizeSpace(readable(node).text).isEmpty
    }
  }

  /// A secure field would read as empty, which would pass tests that should fail.
  private func readable(_ node: Node) throws -> Node {
    guard node.facts.secure else { return node }
    throw BridgeError(.unsupported, "\(node.summary) is a secure field, and those are never read.")
  }
}
