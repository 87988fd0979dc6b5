extension Node {
  /// The shortest query that finds this node and no other, from what is least likely to change.
  func uniqueQuery(in root: Node, backend: any Backend) -> Query {
    func matches(_ query: Query) -> [Node] {
      (try? Search(query, in: root, refs: RefTable(), backend: backend).matches) ?? []
    }
    let scopes = ancestors.filter { $0.role != "generic" && $0 !== root }.flatMap(\.steps).map { [$0] }
    for scope in [[]] + scopes {
      for step in steps where matches(scope + [step]).map(\.identity) == [identity] { return scope + [step] }
    }
    let broad = steps[steps.count > 1 && !name.isEmpty ? 1 : 0]
    return [broad, QueryStep(by: .nth, index: matches([broad]).firstIndex { $0 === self } ?? 0)]
  }

  private var steps: [QueryStep] {
    var steps: [QueryStep] = []
    // A pop-up with no label is named after its choice, and a window after its document: both change.
    if !name.isEmpty, name.count <= 80, name != value, role != "window" {
      let patterns = [TextPattern(text: name, whole: false, ignoreCase: true), .exactly(name)]
      steps += patterns.map {
        role == "text" ? QueryStep(by: .text, pattern: $0) : QueryStep(by: .role, role: role, name: $0)
      }
    }
    // AppKit makes up identifiers such as _NS:42, which differ from one build to the next.
    if !facts.identifier.isEmpty, !facts.identifier.hasPrefix("_") {
      steps.append(QueryStep(by: .testId, pattern: .exactly(facts.identifier), attribute: "identifier"))
    }
    return steps + [QueryStep(by: .role, role: role)]
  }

  /// What a click at the point would reach. Open menus lie over everything, then the windows, front to back.
  func hit(_ point: Position, windowTitles: [String]) -> Node? {
    let under = descendants.filter { $0.role != "generic" && $0.isVisible && $0.visibleArea?.contains(point) == true }
    if let item = under.last(where: { $0.role.hasPrefix("menuitem") && $0.parent?.role != "menubar" }) { return item }
    func depth(_ node: Node) -> Int { windowTitles.firstIndex(of: node.window?.facts.title ?? "") ?? -1 }
    let front = under.map(depth).min()
    guard let inner = under.last(where: { depth($0) == front }) else { return nil }
    guard ["text", "img", "cell"].contains(inner.role) else { return inner }
    return inner.ancestors.first { $0.role != "cell" && Roles.namedByContent.contains($0.role) } ?? inner
  }
}
