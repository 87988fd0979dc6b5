/// One element as it was at one reading.
final class Node {
  /// What actions go to.
  let element: Element
  /// What a ref stands for. It differs from `element` for a node that `Reshaping` added.
  let identity: Element
  let facts: ElementFacts
  let role: String
  let isVisible: Bool
  private(set) weak var parent: Node?
  private(set) var children: [Node] = []
  /// The text of the element that labels this one.
  var label = ""

  init(element: Element, identity: Element? = nil, facts: ElementFacts, parent: Node?) {
    self.element = element
    self.identity = identity ?? element
    self.facts = facts
    role = Roles.role(of: facts, parent: parent)
    // What is scrolled out of a list is visible, as it is on a page. Anything else that is not drawn is closed away.
    let scrolledOut =
      role != "tab" && Roles.selectable.contains(role) || parent?.facts.presence == .undrawn
    isVisible = parent?.isVisible != false && (facts.presence == .shown || (facts.presence == .undrawn && scrolledOut))
  }

  func adopt(_ nodes: [Node]) {
    children = nodes
    for node in nodes { node.parent = self }
  }

  /// The same element in the same place in the tree, as it is now.
  func refreshed(by backend: any Backend) throws -> Node {
    guard var now = try backend.read([element], frames: false)[0] else { throw BridgeError.staleElement }
    now.frame = facts.frame
    let node = Node(element: element, identity: identity, facts: now, parent: parent)
    node.parent = parent
    return node
  }

  var ancestors: [Node] { parent.map { [$0] + $0.ancestors } ?? [] }

  /// In document order.
  var descendants: [Node] {
    var all: [Node] = []
    func visit(_ node: Node) {
      for child in node.children {
        all.append(child)
        visit(child)
      }
    }
    visit(self)
    return all
  }

  /// The top-level window or dialog that it is in.
  var window: Node? { ([self] + ancestors).last { $0.role == "window" || $0.role == "dialog" } }

  /// Never that of a secure field, whatever a backend reports.
  var value: String? {
    // GTK names a closed pop-up after its choice.
    facts.secure || role == "text" ? nil : facts.value ?? (facts.role == "combo box" ? facts.title : nil)
  }

  private(set) lazy var name: String = {
    let shown =
      role == "text"
      ? [facts.value ?? "", facts.title] : role == "combobox" ? [label, facts.title] : [facts.title, label]
    if let name = shown.map(normalizeSpace).first(where: { !$0.isEmpty }) { return name }
    let content = Roles.namedByContent.contains(role) ? childText : ""
    return [content, facts.description, facts.placeholder].map(normalizeSpace).first { !$0.isEmpty } ?? ""
  }()

  /// The text that it shows itself, without that of what it contains.
  var ownText: String {
    Roles.namedByContent.contains(role) ? name : Roles.ranges.contains(role) && role != "spinbutton" ? "" : value ?? ""
  }

  /// All the text that it shows.
  var text: String { Roles.fields.contains(role) || !ownText.isEmpty ? ownText : childText }

  private var childText: String {
    children.filter { $0.isVisible || !isVisible }.map(\.text).filter { !$0.isEmpty }.joined(separator: " ")
  }

  var isSelected: Bool { facts.selected || (role == "tab" && facts.toggle == .on) }

  /// A toggle button is pressed, not checked, and AppKit's tabs are radio buttons underneath.
  var checked: Toggle? { role == "button" || role == "tab" ? nil : Roles.toggle(of: facts) }
  var pressed: Toggle? { role == "button" ? facts.toggle : nil }

  func toggle() throws -> Toggle {
    guard let toggle = Roles.toggle(of: facts) else {
      throw BridgeError(.wrongElement, "\(summary) is not a checkbox, radio button or switch.")
    }
    return toggle
  }

  /// The part of its frame that is not scrolled away.
  var visibleArea: Box? {
    // A menu or a sheet may reach beyond the window that it belongs to.
    let around = ancestors.prefix { !$0.role.hasPrefix("menu") && $0.role != "dialog" }
    let frames = around.filter(Roles.clips).compactMap(\.facts.frame)
    return facts.frame.map { frames.reduce($0) { $0.intersection($1) } }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// As a message names it: `button "Save"`.
  var summary: String { name.isEmpty ? role : "\(role) \(quoted(name))" }

  var disabledError: BridgeError { BridgeError(.elementNotReady, "\(summary) is disabled.").transient }

  /// An accessibility action would go through where a person could not, so the obstacles are checked here.
  func checkReachable(enabled: Bool) throws {
    guard isVisible else { throw BridgeError(.elementNotReady, "\(summary) is not visible.").transient }
    if enabled, !facts.enabled { throw disabledError }
    try checkUncovered()
  }

  func checkUncovered() throws {
    let line = [self] + ancestors
    // A pop-up menu belongs to whatever opened it, and the macOS menu bar disables its own items.
    guard let window, window.facts.role != "window" else { return }
    let modals = line.flatMap(\.children).filter { $0.facts.modal && $0.isVisible }
    if let modal = modals.last, !line.contains(where: \.facts.modal) {
      throw BridgeError(.elementCovered, "It is blocked by the modal \(modal.summary).", "Close that first.").transient
    }
  }
}

/// A line that says what there is to choose from.
func listing(_ nodes: [Node]) -> String {
  let names = nodes.map(\.name).filter { !$0.isEmpty }
  let rest = names.count > 12 ? " and \(names.count - 12) more" : ""
  return names.isEmpty ? "" : "There are: \(names.prefix(12).map(quoted).joined(separator: ", "))\(rest)."
}
