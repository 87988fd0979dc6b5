extension Session {
  struct MenuParams: Decodable {
    var path: [String]
  }

  private struct MenuEntry: Encodable {
    var name: String
    var enabled: Bool
    var checked: Bool
    var hasSubmenu: Bool
  }

  /// Seconds that an app in front gets to enable an item, and seconds between two such tries.
  private static let validation = (wait: 0.5, interval: 2.0)

  /// Apps enable their items for the window that has the focus, so a disabled one is tried with the app in front.
  func chooseMenuItem(_ app: AppInfo, _ params: MenuParams) throws -> Outcome {
    guard !params.path.isEmpty else { throw BridgeError(.invalidArgument, "The menu path is empty.") }
    let hands = Hands(backend: backend, devices: devices, focus: focus, app: app)
    let menu = MenuPath(params.path, backend: backend)
    func choose(_ trail: [Node]) throws {
      if let disabled = trail.first(where: { !$0.facts.enabled }) { throw disabled.disabledError }
      borrowClipboard()
      let item = trail[trail.count - 1]
      guard try hands.press(item) else { throw BridgeError(.actionRefused, "\(item.summary) cannot be chosen.") }
    }
    var nextTryInFront = Deadline(in: 0)
    return .then { [self] in
      var trail = try menu.trail(in: app)
      let item = trail[trail.count - 1]
      guard item.menuItems.isEmpty else {
        throw BridgeError(.wrongElement, "\(quoted(item.name)) is a menu. Name an item of it.", listing(item.menuItems))
      }
      try trail[0].checkUncovered()
      prepare(app)
      guard trail.allSatisfy(\.facts.enabled) ? backend.platform.menusNeedFront : nextTryInFront.hasPassed else {
        try choose(trail)
        return conclude(app)
      }
      defer { nextTryInFront = Deadline(in: Self.validation.interval) }
      try focus.borrow(for: app) {
        _ = try Deadline(in: min(Self.validation.wait, backend.patience / 2)).wait {
          trail = try menu.trail(in: app)
          return trail.allSatisfy(\.facts.enabled)
        }
        try choose(trail)
      }
      return conclude(app)
    }
  }

  func listMenu(_ app: AppInfo, _ params: MenuParams) throws -> Outcome {
    func entries() throws -> [MenuEntry] {
      try (MenuPath(params.path, backend: backend).trail(in: app).last?.menuItems ?? []).map {
        MenuEntry(
          name: $0.name, enabled: $0.facts.enabled, checked: Roles.toggle(of: $0.facts) == .on,
          hasSubmenu: !$0.facts.children.isEmpty)
      }
    }
    let found = try entries()
    guard backend.platform.menusNeedFront, !found.allSatisfy(\.enabled) else { return .done(found) }
    return conclude(app, with: try focus.borrow(for: app, entries))
  }
}
