/// What a query matches in one reading of an app.
struct Search {
  /// Nodes hold their parents weakly, so this keeps the tree alive.
  let root: Node
  private(set) var matches: [Node] = []
  private let query: Query
  private let refs: RefTable
  private let backend: any Backend

  init(_ query: Query, in root: Node, refs: RefTable, backend: any Backend) throws {
    self.root = root
    self.query = query
    self.refs = refs
    self.backend = backend
    matches = try resolve(query, from: root)
  }

  func one() throws -> Node {
    guard let node = try atMostOne() else {
      throw BridgeError(.elementNotFound, "Nothing in the app matches it.", hint).transient
    }
    return node
  }

  func atMostOne() throws -> Node? {
    guard matches.count > 1 else { return matches.first }
    let lines = matches.prefix(8).enumerated().map { "\($0.offset + 1)) \($0.element.summary)" }
    throw BridgeError(
      .ambiguousLocator, "It matches \(matches.count) elements:", lines.joined(separator: "\n"),
      "Narrow it with { exact: true }, filter() or first().")
  }

  /// What the author of a query that matches nothing may have meant.
  var hint: String {
    guard let role = query.last(where: { $0.by == .role })?.role, role != "generic" else { return Self.seeTree }
    let others = listing(root.descendants.filter { $0.role == role && $0.isVisible })
    return others.isEmpty ? Self.seeTree : "With the role \(quoted(role)), t" + others.dropFirst()
  }

  private static let seeTree = "To see what there is, print `await app.tree()`."

  private func resolve(_ query: Query, from scope: Node) throws -> [Node] {
    try query.reduce([scope]) { nodes, step in
      switch step.by {
      case .filter:
        return try nodes.filter(filter(for: step))
      case .nth:
        let index = try required(step.index, "index")
        let place = index < 0 ? nodes.count + index : index
        return nodes.indices.contains(place) ? [nodes[place]] : []
      case .and, .or:
        let own = Set(nodes.map(\.identity))
        let other = Set(try resolve(required(step.query, "query"), from: scope).map(\.identity))
        let both = step.by == .and ? own.intersection(other) : own.union(other)
        return ([scope] + scope.descendants).filter { both.contains($0.identity) }
      default:
        let accepts = try test(for: step)
        var seen: Set<Element> = []
        return nodes.flatMap(\.descendants).filter {
          ($0.isVisible || step.includeHidden == true) && accepts($0) && seen.insert($0.identity).inserted
        }
      }
    }
  }

  private func filter(for step: QueryStep) throws -> (Node) throws -> Bool {
    let hasText = try step.hasText?.matcher()
    let hasNotText = try step.hasNotText?.matcher()
    return { node in
      try hasText?(node.text) != false && hasNotText?(node.text) != true
        && (step.visible ?? node.isVisible) == node.isVisible
        && step.has.map { try resolve($0, from: node).isEmpty } != true
        && step.hasNot.map { try resolve($0, from: node).isEmpty } != false
    }
  }

  private func test(for step: QueryStep) throws -> (Node) -> Bool {
    switch step.by {
    case .role: return try roleTest(step)
    case .ref: return try refTest(required(step.ref, "ref"))
    case .selector, .frame:
      throw BridgeError(.unsupported, "An app has no selectors or frames.", "Use getByRole, getByText or getByTestId.")
    default: break
    }
    let matcher = try required(step.pattern, "pattern").matcher()
    func matches(_ text: String) -> Bool { !text.isEmpty && matcher(text) }
    switch step.by {
    case .text:
      return { matches($0.ownText) && !$0.descendants.contains { $0.isVisible && matches($0.ownText) } }
    case .label:
      let unlabelled = ["text", "window", "row", "cell"]
      return { !unlabelled.contains($0.role) && matches($0.name) }
    case .placeholder: return { matches($0.facts.placeholder) }
    case .altText: return { $0.role == "img" && matches($0.name) }
    case .title: return { matches($0.facts.description) || ($0.window === $0 && matches($0.name)) }
    default: return { matches($0.facts.identifier) }
    }
  }

  private func roleTest(_ step: QueryStep) throws -> (Node) -> Bool {
    let role = try required(step.role, "role")
    let name = try step.name?.matcher()
    guard Roles.known.contains(role) || role == "image" else {
      throw BridgeError(.unsupported, "No element of an app has the role \(quoted(role)).", Self.seeTree)
    }
    guard step.level == nil else { throw BridgeError(.unsupported, "An app's elements have no level.") }
    return { node in
      guard node.role == role || (role == "image" && node.role == "img") else { return false }
      let states: [(wanted: Bool?, actual: Bool?)] = [
        (step.checked, node.checked == .mixed ? nil : node.checked == .on),
        (step.pressed, node.pressed == .mixed ? nil : node.pressed == .on),
        (step.disabled, !node.facts.enabled), (step.expanded, node.facts.expanded), (step.selected, node.isSelected),
      ]
      return states.allSatisfy { $0.wanted == nil || $0.wanted == $0.actual } && name?(node.name) != false
    }
  }

  /// A ref names one element for good, so when that has gone there is nothing to wait for.
  private func refTest(_ ref: String) throws -> (Node) -> Bool {
    guard let element = refs.element(for: ref), element.pid == root.element.pid else {
      throw BridgeError(
        .staleElement, "This app has no ref \(quoted(ref)).", "Refs come from app.tree({ refs: true }).")
    }
    if !root.descendants.contains(where: { $0.identity == element }),
      try backend.read([element], frames: false)[0] == nil
    {
      throw BridgeError.staleElement
    }
    return { $0.identity == element }
  }
}
