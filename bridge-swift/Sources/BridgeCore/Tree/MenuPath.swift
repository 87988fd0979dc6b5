/// Finds a menu item by the titles that lead to it, without opening a menu on screen.
final class MenuPath {
  private let titles: [String]
  private let backend: any Backend
  /// Keeps the trail's ancestors alive.
  private var root: Node?

  init(_ titles: [String], backend: any Backend) {
    self.titles = titles
    self.backend = backend
  }

  /// The menu bar, then each item on the way.
  func trail(in app: AppInfo) throws -> [Node] {
    // Only the menus on the path are read: the rest may hold thousands of items.
    let wanted = Set(titles.map(Self.key))
    let reader = TreeReader(backend: backend, hidden: true) { node in
      if node.role.hasPrefix("menuitem") { return wanted.contains(Self.key(node.facts.title)) }
      return node.isVisible || node.role == "menu"
    }
    root = try reader.read(app)
    let bars = root?.descendants.filter { $0.role == "menubar" && $0.isVisible } ?? []
    let front = try backend.windows(of: app.pid).first?.title
    guard let bar = bars.first(where: { $0.window?.facts.title == front }) ?? bars.first else {
      throw BridgeError(.elementNotFound, "The app shows no menu bar.").transient
    }
    var trail = [bar]
    for title in titles {
      let parent = trail[trail.count - 1]
      let items = parent.menuItems
      guard
        let item = items.first(where: { $0.name == title })
          ?? items.first(where: { Self.key($0.name) == Self.key(title) })
      else {
        let place = parent === bar ? "The menu bar" : "The menu \(quoted(parent.name))"
        throw BridgeError(.elementNotFound, "\(place) has no item \(quoted(title)).", listing(items)).transient
      }
      trail.append(item)
    }
    return trail
  }

  /// "Open…", "Open..." and "open" are one title.
  static func key(_ title: String) -> String {
    var key = Substring(normalizeSpace(title).lowercased())
    while let last = key.last, ".… ".contains(last) { key.removeLast() }
    return String(key)
  }
}

extension Node {
  /// The entries of a menu bar, of a menu, or of the menu that an item opens. Separators are left out.
  var menuItems: [Node] {
    children.flatMap { $0.role == "menu" ? $0.children : [$0] }
      .filter { $0.role.hasPrefix("menuitem") && $0.facts.presence != .hidden && !$0.name.isEmpty }
  }
}
