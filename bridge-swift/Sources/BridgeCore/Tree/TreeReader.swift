/// Reads a tree one level at a time, so that a backend can ask about many elements at once.
struct TreeReader {
  /// A tree that is cut short could pass a test that the whole would fail, so a larger one is refused.
  static let mostNodes = 30_000
  private static let batch = 500

  let backend: any Backend
  var hidden = false
  var frames = false
  /// Whether to read what is inside a node.
  var enters: (Node) -> Bool = { _ in true }

  func read(_ app: AppInfo) throws -> Node {
    guard let root = try backend.root(of: app.pid) else {
      throw BridgeError(
        .elementNotFound, "\(app.id) publishes no accessibility tree.", "Use app.mouse, app.keyboard and pictures."
      ).transient
    }
    return try read(root)
  }

  func read(_ top: Element) throws -> Node {
    guard let facts = try backend.read([top], frames: frames)[0] else { throw BridgeError.staleElement.transient }
    let root = Node(element: top, facts: facts, parent: nil)
    // Some toolkits list an element twice, or under its own descendant.
    var seen: Set = [top]
    var nodes = [top: root]
    var level = [root]
    while !level.isEmpty {
      let wanted = level.filter(enters).map { ($0, $0.facts.children.filter { seen.insert($0).inserted }) }
      guard seen.count <= Self.mostNodes else {
        throw BridgeError(.unsupported, "The app has more than \(Self.mostNodes) elements.", "Show fewer rows.")
      }
      var answers = try readInBatches(wanted.flatMap(\.1)).makeIterator()
      level = wanted.flatMap { parent, elements in
        let children = elements.compactMap { element in
          answers.next()?.map { Node(element: element, facts: $0, parent: parent) }
        }
        for child in children { nodes[child.element] = child }
        let kept = children.filter { hidden || $0.isVisible }
        parent.adopt(Reshaping.inRows(children, of: parent).filter { hidden || $0.isVisible })
        return kept
      }
    }
    // Elements go missing when the app is quitting, and what is left must not pass for the app without them.
    if nodes.count < seen.count, try backend.read([top], frames: false)[0] == nil {
      throw BridgeError.staleElement.transient
    }
    for node in nodes.values {
      if node.role == "tablist" { Reshaping.separatePanels(of: node) }
      if let label = node.facts.labelledBy.flatMap({ nodes[$0] }), label !== node {
        node.label = label.facts.title.isEmpty ? label.facts.value ?? "" : label.facts.title
      }
    }
    return root
  }

  private func readInBatches(_ elements: [Element]) throws -> [ElementFacts?] {
    try stride(from: 0, to: elements.count, by: Self.batch).flatMap { start in
      guard !backend.deadline.hasPassed else { throw BridgeError.appUnresponsive }
      return try backend.read(Array(elements[start..<min(start + Self.batch, elements.count)]), frames: frames)
    }
  }
}
