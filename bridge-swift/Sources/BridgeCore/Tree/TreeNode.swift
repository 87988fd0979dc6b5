/// `TreeNode` in framework/shared/tree/node.ts.
struct TreeNode: Encodable, Hashable {
  enum Child: Encodable, Hashable {
    case text(String)
    case node(TreeNode)

    func encode(to encoder: any Encoder) throws {
      var container = encoder.singleValueContainer()
      switch self {
      case .text(let text): try container.encode(text)
      case .node(let node): try container.encode(node)
      }
    }
  }

  var role: String
  var name = ""
  var children: [Child] = []
  var checked: Toggle?
  var pressed: Toggle?
  var disabled: Bool?
  var expanded: Bool?
  var selected: Bool?
  var active: Bool?
  var ref: String?
}

extension TreeNode {
  /// An app, or a container with no meaning of its own, is a fragment: it stands for what it holds.
  init(root: Node, refs: RefTable, hidden: Bool) {
    let parts = Self.parts(of: root, refs: refs, hidden: hidden)
    if parts.count == 1, case .node(let node) = parts[0], node.ref == refs.ref(for: root.identity) {
      self = node
    } else {
      self.init(role: "fragment", children: parts)
    }
  }

  private static func parts(of node: Node, refs: RefTable, hidden: Bool) -> [Child] {
    guard hidden || node.isVisible, node.role != "scrollbar" else { return [] }
    if node.role == "text" { return node.name.isEmpty ? [] : [.text(node.name)] }
    var children = node.children.flatMap { parts(of: $0, refs: refs, hidden: hidden) }
    if node.role == "generic" || node.role == "application" { return children }
    if let value = node.value.map(normalizeSpace), !value.isEmpty {
      children = [.text(value)] + children.filter { $0 != .text(value) }
    } else if children == [.text(node.name)] {
      children = []
    }
    let facts = node.facts
    let tree = TreeNode(
      role: node.role, name: node.name, children: children, checked: node.checked, pressed: node.pressed,
      disabled: facts.enabled ? nil : true, expanded: facts.expanded, selected: node.isSelected ? true : nil,
      active: facts.focused ? true : nil, ref: refs.ref(for: node.identity))
    return [.node(tree)]
  }
}

extension Toggle: Encodable {
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    if self == .mixed { try container.encode("mixed") } else { try container.encode(self == .on) }
  }
}

/// What a locator's getters return.
struct NodeReport: Encodable {
  var ref: String
  var role: String
  var name: String
  var text: String
  var value: String?
  var toggle: Toggle?
  var box: Box?
  var visible: Bool
  var enabled: Bool
  var editable: Bool
  var focused: Bool
  var secure: Bool

  init(_ node: Node, refs: RefTable) {
    ref = refs.ref(for: node.identity)
    (role, name, text, value) = (node.role, node.name, node.text, node.value)
    (toggle, box, visible) = (Roles.toggle(of: node.facts), node.facts.frame, node.isVisible)
    (enabled, editable) = (node.facts.enabled, node.facts.editable && node.facts.enabled)
    (focused, secure) = (node.facts.focused, node.facts.secure)
  }
}
