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

  func chooseMenuItem(_ app: AppInfo, _ params: MenuParams) throws -> Outcome {
    guard !params.path.isEmpty else { throw BridgeError(.invalidArgument, "The menu path is empty.") }
    let trail = try MenuPath(params.path, backend: backend).trail(in: app)
    let item = trail[trail.count - 1]
    if let disabled = trail.first(where: { !$0.facts.enabled }) { throw disabled.disabledError }
    guard item.menuItems.isEmpty else {
      throw BridgeError(.wrongElement, "\(quoted(item.name)) is a menu. Name an item of it.", listing(item.menuItems))
    }
    try trail[0].checkUncovered()
    prepare(app)
    borrowClipboard()
    let hands = Hands(backend: backend, devices: devices, focus: focus, app: app)
    guard try hands.press(item) else { throw BridgeError(.actionRefused, "\(item.summary) cannot be chosen.") }
    return conclude(app)
  }

  func listMenu(_ app: AppInfo, _ params: MenuParams) throws -> Outcome {
    let trail = try MenuPath(params.path, backend: backend).trail(in: app)
    return .done(
      trail[trail.count - 1].menuItems.map {
        MenuEntry(
          name: $0.name, enabled: $0.facts.enabled, checked: Roles.toggle(of: $0.facts) == .on,
          hasSubmenu: !$0.facts.children.isEmpty)
      })
  }
}
