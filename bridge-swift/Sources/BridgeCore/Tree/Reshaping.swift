/// Adds the nodes that ARIA has and GTK lacks, so that a locator written for a page or a Mac means the same there.
enum Reshaping {
  private struct Added: Hashable {
    let role: String
    let element: Element
  }

  /// A table is its column headers and then its cells, with no rows.
  static func inRows(_ children: [Node], of parent: Node) -> [Node] {
    guard parent.role == "table" || parent.role == "tree" else { return children }
    let cells = children.filter { $0.role == "cell" }
    let columns = children.filter { $0.role == "columnheader" }.count
    guard columns > 0, cells.count % columns == 0 else { return children }
    let rows = stride(from: 0, to: cells.count, by: columns).map { start in
      let own = Array(cells[start..<start + columns])
      let first = own[0]
      var facts = ElementFacts(role: "table row")
      (facts.presence, facts.enabled, facts.selected) = (first.facts.presence, first.facts.enabled, first.isSelected)
      facts.frame = first.facts.frame
      if let left = facts.frame?.x, let last = own.compactMap(\.facts.frame).last {
        facts.frame?.width = last.x + last.width - left
      }
      return node(facts, standingFor: first, holding: own, in: parent)
    }
    return children.filter { $0.role != "cell" } + rows
  }

  /// A tab holds its page, which would make the whole page its name and a click in the page a click on the tab.
  static func separatePanels(of list: Node) {
    let panels = list.children.filter { $0.facts.role == "page tab" && !$0.children.isEmpty }.map { tab in
      var facts = ElementFacts(role: "tab panel")
      (facts.title, facts.frame) = (tab.facts.title, tab.children[0].facts.frame)
      facts.presence = tab.children.contains(where: \.isVisible) ? .shown : .hidden
      defer { tab.adopt([]) }
      return node(facts, standingFor: tab, holding: tab.children, in: list)
    }
    list.adopt(list.children + panels)
  }

  private static func node(_ facts: ElementFacts, standingFor real: Node, holding children: [Node], in parent: Node)
    -> Node
  {
    let identity = Element(pid: real.element.pid, handle: Added(role: facts.role, element: real.element))
    let node = Node(element: real.element, identity: identity, facts: facts, parent: parent)
    node.adopt(children)
    return node
  }
}
