import Foundation

struct Hello: Decodable {
  var version: Int
  var allow: [String]
  /// What a bridge that crashed was holding, for this one to put right when it closes.
  var inherit: Holdings?
}

/// What has to be undone at the end. The client is told of every change, in case the bridge does not get that far.
struct Holdings: Codable, Equatable {
  var launched: [AppInfo] = []
  var clipboard: [ClipboardItem]?
}

/// One client's state: what it may touch, what it has touched, and the calls that it can make.
final class Session {
  let backend: any Backend
  let policy: Policy
  let send: (Outgoing) -> Void
  let refs = RefTable()
  let focus: FocusKeeper
  let devices: Devices
  let notifications: NotificationLog
  var recorder: Recorder?
  /// The apps that have passed the policy. Every call about an app goes through `app(_:)`, which looks here.
  var opened: [Int32: AppInfo] = [:]
  /// The clipboard before the first action. It is put back only if the test turns out to use the clipboard.
  var clipboardAtStart: [ClipboardItem]?
  var holdings: Holdings {
    didSet { if holdings != oldValue { send(.notice(method: "holding", holdings)) } }
  }

  init(backend: any Backend, hello: Hello, send: @escaping (Outgoing) -> Void) {
    self.backend = backend
    self.send = send
    policy = Policy(allow: hello.allow)
    focus = FocusKeeper(backend: backend)
    devices = Devices(backend: backend, focus: focus)
    notifications = NotificationLog(backend: backend, policy: policy)
    // A process id may have gone to another program since the crash.
    let running = hello.inherit == nil ? [] : (try? backend.apps()) ?? []
    holdings = Holdings(launched: running.filter((hello.inherit?.launched ?? []).contains), clipboard: nil)
    holdings.clipboard = hello.inherit?.clipboard
  }

  var isBusy: Bool { recorder != nil || focus.isWatching }

  func route(_ call: Call) throws -> Attempt {
    func bind<Params: Decodable>(_ handler: @escaping (Params) throws -> Outcome) throws -> Attempt {
      let params: Params = try call.params()
      return { try handler(params) }
    }
    func bindApp<Params: Decodable>(_ handler: @escaping (AppInfo, Params) throws -> Outcome) throws -> Attempt {
      try bind { try handler(self.app(required(call.pid, "params.pid")), $0) }
    }
    switch call.method {
    case "permissions": return { .done(self.backend.permissions()) }
    case "permissions.request":
      return {
        self.backend.requestPermissions()
        return .done(self.backend.permissions())
      }
    case "notifications": return { .done(try self.notifications.list()) }
    case "displays": return { .done(self.backend.displays()) }
    case "apps.list": return listApps
    case "apps.frontmost": return frontmostApp
    case "apps.launch": return try bind(launch)
    case "apps.attach": return try bind(attach)
    case "apps.activate": return try bindApp(activate)
    case "apps.hide": return try bindApp(hide)
    case "apps.quit": return try bind(quit)
    case "tree": return try bindApp(tree)
    case "read": return try bindApp(read)
    case "inspect": return try bindApp(inspect)
    case "check": return try bindApp(check)
    case "act": return try bindApp(act)
    case "keys": return try bindApp(keys)
    case "pointer": return try bindApp(pointer)
    case "menu.choose": return try bindApp(chooseMenuItem)
    case "menu.list": return try bindApp(listMenu)
    case "panel.choose": return try bindApp(chooseFile)
    case "windows.list": return try bindApp(listWindows)
    case "windows.raise": return try bindApp(raiseWindow)
    case "windows.place": return try bindApp(placeWindow)
    case "capture": return try bindApp(capture)
    case "ocr": return try bindApp(recognizeText)
    case "clipboard.read": return readClipboard
    case "clipboard.write": return try bind(writeClipboard)
    case "record.start": return try bindApp(startRecording)
    case "record.stop": return stopRecording
    default: throw BridgeError(.badMessage, "There is no method \(quoted(call.method)).")
    }
  }

  func app(_ pid: Int32) throws -> AppInfo {
    guard let app = opened[pid] else {
      throw BridgeError(.appNotAllowed, "Process \(pid) has not been launched or attached to.")
    }
    guard backend.isRunning(pid) else { throw Self.quit(app) }
    return app
  }

  /// An app that is going away fails in many ways. Its going is the one worth reporting.
  func explainByQuit(_ call: Call, _ error: BridgeError) -> BridgeError {
    guard call.method != "apps.quit", let pid = call.pid, let app = opened[pid], !backend.isRunning(pid) else {
      return error
    }
    return Self.quit(app)
  }

  private static func quit(_ app: AppInfo) -> BridgeError {
    BridgeError(.appQuit, "\(app.id) (process \(app.pid)) has quit or crashed.", "Launch it again to go on.")
  }

  func tick() {
    focus.tick()
    notifications.tick()
    guard let recorder else { return }
    if backend.isRunning(recorder.app.pid) { return recorder.tick() }
    endRecording()
    send(.notice(method: "recordingEnded", ["reason": "quit"]))
  }

  /// Each part is tried whatever became of the others, and a failure has no one left to be reported to.
  func close() {
    backend.deadline = Deadline(in: 2)
    endRecording()
    devices.releaseButton()
    focus.restore()
    let launched = holdings.launched.map(\.pid).filter(backend.isRunning)
    for force in [false, true] {
      for pid in launched where backend.isRunning(pid) { backend.terminate(pid, force: force) }
      _ = Deadline(in: Self.graceToQuit).wait {
        _ = backend.pump()
        return !launched.contains(where: backend.isRunning)
      }
    }
    backend.deadline = Deadline(in: 2)
    if let saved = holdings.clipboard, (try? backend.readClipboard()) != saved { try? backend.writeClipboard(saved) }
    holdings = Holdings()
  }
}

/// The parameters of a call that needs no more than its app.
struct NoParams: Decodable {}
