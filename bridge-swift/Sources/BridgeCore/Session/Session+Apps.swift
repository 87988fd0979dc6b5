extension Session {
  /// Seconds between asking an app to quit and forcing it, which a prompt to save would otherwise hold up for good.
  static let graceToQuit = 2.0
  /// Seconds for a first window to show in the background, and then with the app in front.
  private static let windowWait = 1.5

  struct ListedApp: Encodable {
    var id: String
    var name: String
    var pid: Int32
    var allowed: Bool
  }

  struct LaunchParams: Decodable {
    var id: String
    var args: [String]?
    var env: [String: String]?
    /// False for an app that opens no window by itself.
    var window: Bool?
  }

  struct AttachParams: Decodable {
    var id: String
    var process: Int32?
  }

  struct ActivateParams: Decodable {
    var window: String?
  }

  struct QuitParams: Decodable {
    var pid: Int32
  }

  private func listed(_ app: AppInfo) -> ListedApp {
    ListedApp(id: app.id, name: app.name, pid: app.pid, allowed: policy.permits(app.id))
  }

  func listApps() throws -> Outcome { .done(try backend.apps().map(listed)) }

  func frontmostApp() throws -> Outcome {
    let pid = backend.frontmost()
    return .done(try backend.apps().first { $0.pid == pid }.map(listed))
  }

  func launch(_ params: LaunchParams) throws -> Outcome {
    try policy.check(params.id)
    notifications.start()
    let earlier = try backend.apps().map(\.pid)
    let front = backend.frontmost()
    let pid = try backend.launch(params.id, arguments: params.args ?? [], environment: params.env ?? [:])
    var app = AppInfo(id: params.id, name: params.id, pid: pid)
    // An app that allows one instance answers with the user's own, which is not ours to quit.
    if !earlier.contains(pid) { holdings.launched.append(app) }
    var nextTryInFront: Deadline?
    return .then { [self] in
      focus.watch(pid, returningTo: front)
      guard backend.isRunning(pid) else {
        throw BridgeError(
          .appQuit, "\(app.id) quit as soon as it started.",
          "If it is already open and allows one instance only, attach with mac.app().")
      }
      // On Linux an app may have a window and no tree, for now or for good.
      guard let running = try backend.apps().first(where: { $0.pid == pid }),
        try backend.root(of: pid) != nil || (backend.platform == .linux && !backend.windows(of: pid).isEmpty)
      else {
        throw BridgeError(.appUnresponsive, "\(app.id) has started, but does not answer.").transient
      }
      // The program that was started may have turned itself into another.
      if running.id != app.id, !policy.permits(running.id) { try policy.check(running.id) }
      app = running
      holdings.launched = holdings.launched.map { $0.pid == pid ? app : $0 }
      if params.window != false, try !hasWindow(app, nextTryInFront: &nextTryInFront) {
        throw BridgeError(
          .elementNotFound, "\(app.id) has opened no window.", "If it has none, pass { window: false }."
        )
        .transient
      }
      try backend.drainInput(of: pid)
      opened[pid] = app
      notifications.remember(app)
      return .then { [self] in focus.settle() ? .done(app) : .waiting(app) }
    }
  }

  /// A SwiftUI app builds its first window only once it has been in front.
  private func hasWindow(_ app: AppInfo, nextTryInFront next: inout Deadline?) throws -> Bool {
    func look() throws -> Bool { try !backend.windows(of: app.pid).isEmpty }
    if try look() { return true }
    next = next ?? Deadline(in: Self.windowWait)
    guard backend.platform == .macos, next?.hasPassed == true else { return false }
    defer { next = Deadline(in: Self.windowWait * 4) }
    return try focus.borrow(for: app) { try Deadline(in: min(Self.windowWait, backend.patience)).wait(until: look) }
  }

  func attach(_ params: AttachParams) throws -> Outcome {
    try policy.check(params.id)
    let running = try backend.apps().filter {
      $0.id.lowercased() == params.id.lowercased() && (params.process ?? $0.pid) == $0.pid
    }
    let own = running.filter(holdings.launched.contains)
    let candidates = own.isEmpty ? running : own
    guard let app = candidates.first else {
      throw BridgeError(.appNotFound, "\(quoted(params.id)) is not running.", "Start it, or call mac.launch().")
        .transient
    }
    guard candidates.count == 1 else {
      let pids = candidates.map { String($0.pid) }.joined(separator: ", ")
      throw BridgeError(.ambiguousLocator, "\(app.id) is running as processes \(pids).", "Choose one with { pid }.")
    }
    opened[app.pid] = app
    notifications.start()
    notifications.remember(app)
    return .done(app)
  }

  func activate(_ app: AppInfo, _ params: ActivateParams) throws -> Outcome {
    focus.grant(app.pid)
    let wanted = try params.window.map { try window($0, of: app) }
    var nextTry = Deadline(in: 0)
    return .then { [backend] in
      let isInFront = try wanted == nil || backend.windows(of: app.pid).first?.element == wanted?.element
      if isInFront, backend.frontmost() == app.pid {
        try backend.drainInput(of: app.pid)
        return .finished
      }
      if nextTry.hasPassed {
        try backend.activate(app.pid, window: wanted)
        nextTry = Deadline(in: 0.5)
      }
      throw BridgeError(.notFrontmost, "\(app.id) did not come to the front.", "The screen may be locked.").transient
    }
  }

  func hide(_ app: AppInfo, _: NoParams) throws -> Outcome {
    try backend.hide(app.pid)
    return .then { [backend] in
      guard try backend.windows(of: app.pid).allSatisfy(\.minimized) else {
        throw BridgeError(.actionRefused, "\(app.id) still shows a window.").transient
      }
      return .finished
    }
  }

  func quit(_ params: QuitParams) throws -> Outcome {
    let pid = params.pid
    guard backend.isRunning(pid) else { return .finished }
    guard holdings.launched.contains(where: { $0.pid == pid }) else {
      throw BridgeError(
        .appNotOwned, "This test did not launch the app, so it may hold someone's unsaved work.",
        "Start it with mac.launch() to be able to quit it.")
    }
    backend.terminate(pid, force: false)
    let grace = Deadline(in: min(Self.graceToQuit, backend.patience / 2))
    return .then { [self] in
      guard backend.isRunning(pid) else {
        holdings.launched.removeAll { $0.pid == pid }
        return .finished
      }
      if grace.hasPassed { backend.terminate(pid, force: true) }
      throw BridgeError.appUnresponsive.transient
    }
  }
}
