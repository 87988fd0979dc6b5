import Foundation

@testable import BridgeCore

/// A stand-in for a backend: one app with a tree in AppKit's vocabulary, and a log of the orders that it gets.
final class FakeDesktop: Backend {
  static let orders = AppInfo(id: "com.example.orders", name: "Orders", pid: 100)
  static let editor = AppInfo(id: "com.example.editor", name: "Editor", pid: 200)
  /// Notification Center's process.
  static let center: Int32 = 400

  var platform = Platform.macos
  var deadline = Deadline(in: 5)
  var running = [orders, editor]
  var front: Int32? = editor.pid
  var pointOwner: Int32? = orders.pid
  var clipboard: [ClipboardItem] = [["public.utf8-plain-text": Data("mine".utf8)]]
  var elements: [String: ElementFacts] = [:]
  var offered: [String: [String]] = [:]
  var events: [BackendEvent] = []
  var windowFrame = Box(x: 100, y: 50, width: 400, height: 300)
  var isHidden = false
  var isHung = false
  var ignoresPoliteQuit = false
  var launchTakesFocus = true
  var hasWindow = true
  var isOnAnotherSpace = false
  var source: NotificationSource? = .events
  var takesFocus = true
  var takesKeys: (FakeDesktop) -> Bool = { _ in true }
  /// What the field makes of a typed character.
  var correct: (Character) -> Character = { $0 }
  /// How many readings of an edited field still give its old text.
  var staleReadings = 0
  var onActivate: (FakeDesktop) -> Void = { _ in }
  /// Hears of each action, and of each key that edits nothing.
  var onOrder: (FakeDesktop, String) -> Void = { _, _ in }
  /// What is bound to the fields. As in AppKit, it hears of edits and not of a written value.
  private(set) var model: String?
  private(set) var activations: [Int32] = []
  private var selected = 1..<3
  private(set) var log: [String] = []
  private(set) var sent: [(event: InputEvent, route: InputRoute)] = []

  init() {
    add("app", "AXApplication", to: nil)
    add("bar", "AXMenuBar", to: "app")
    add("file", "AXMenuBarItem", "File", to: "bar", frame: (0, 0, 40, 20))
    add("fileMenu", "AXMenu", to: "file") { $0.presence = .undrawn }
    add("export", "AXMenuItem", "Export…", to: "fileMenu", actions: ["AXPress"])
    add("print", "AXMenuItem", "Print", to: "fileMenu", actions: ["AXPress"]) { $0.enabled = false }
    add("window", "AXWindow", "Orders", to: "app", frame: (100, 50, 400, 300))
    add("group", "AXGroup", to: "window")
    add("caption", "AXStaticText", to: "group") { $0.value = "Customer" }
    add("name", "AXTextField", to: "group", frame: (110, 60, 100, 20)) {
      ($0.value, $0.editable, $0.labelledBy, $0.identifier) = ("Ann", true, Self.element("caption"), "customer")
    }
    add("gift", "AXCheckBox", "Gift", to: "group", frame: (110, 90, 100, 20), actions: ["AXPress"]) { $0.toggle = .off }
    add("save", "AXButton", "Save", to: "window", frame: (110, 120, 60, 20), actions: ["AXPress", "AXShowMenu"])
    add("saveAll", "AXButton", "Save all", to: "window", frame: (180, 120, 60, 20)) { $0.enabled = false }
    add("table", "AXTable", to: "window", frame: (110, 150, 200, 100))
    add("row", "AXRow", to: "table", frame: (110, 150, 200, 20))
    add("cell", "AXCell", to: "row", frame: (110, 150, 200, 20))
    add("item", "AXStaticText", to: "cell", frame: (110, 150, 200, 20)) { $0.value = "Teapot" }
  }

  static func element(_ key: String) -> Element { Element(pid: orders.pid, handle: key) }

  func add(
    _ key: String, _ role: String, _ title: String = "", to parent: String?,
    frame: (Double, Double, Double, Double)? = nil, actions: [String] = [],
    _ adjust: (inout ElementFacts) -> Void = { _ in }
  ) {
    var facts = ElementFacts(role: role)
    facts.title = title
    facts.frame = frame.map { Box(x: $0.0, y: $0.1, width: $0.2, height: $0.3) }
    adjust(&facts)
    elements[key] = facts
    offered[key] = actions
    if let parent { elements[parent]?.children.append(Self.element(key)) }
  }

  private func key(_ element: Element) -> String { element.handle.base as? String ?? "" }

  func permissions() -> [Permission] {
    [Permission(name: "Accessibility", granted: true, neededFor: "reading and driving apps", remedy: "Turn it on.")]
  }

  func requestPermissions() {}

  func watchNotifications() throws -> NotificationSource {
    guard let source else { throw BridgeError(.unsupported, "There are none.") }
    return source
  }

  func pump() -> [BackendEvent] {
    defer { events = [] }
    return events
  }

  func close() {}
  func apps() -> [AppInfo] { running }

  func launch(_ id: String, arguments: [String], environment: [String: String]) -> Int32 {
    running.append(AppInfo(id: id, name: "Fresh", pid: 300))
    if launchTakesFocus { front = 300 }
    return 300
  }

  func isRunning(_ pid: Int32) -> Bool { running.contains { $0.pid == pid } }
  func frontmost() -> Int32? { front }

  func activate(_ pid: Int32, window: WindowFacts?) {
    (front, isHidden) = (pid, false)
    activations.append(pid)
    onActivate(self)
  }

  func hide(_ pid: Int32) { isHidden = true }

  func terminate(_ pid: Int32, force: Bool) {
    log.append("\(force ? "kill" : "quit") \(pid)")
    if force || !ignoresPoliteQuit { running.removeAll { $0.pid == pid } }
  }

  func root(of pid: Int32) -> Element? { Self.element(pid == Self.center ? "center" : "app") }

  func read(_ wanted: [Element], frames: Bool) throws -> [ElementFacts?] {
    if isHung { throw BridgeError.appUnresponsive }
    return wanted.map { element in
      var facts = elements[key(element)]
      if !frames { facts?.frame = nil }
      if model != nil, staleReadings > 0, key(element) == "name" {
        staleReadings -= 1
        facts?.value = "Ann"
      }
      return facts
    }
  }

  func attributes(of element: Element) -> [String: String] {
    ["AXRole": elements[key(element)]?.role, "AXValue": elements[key(element)]?.value].compactMapValues { $0 }
  }

  func actions(of element: Element) -> [String] { offered[key(element)] ?? [] }

  func perform(_ action: String, on element: Element) {
    log.append("\(action) \(key(element))")
    onOrder(self, "\(action) \(key(element))")
    if let toggle = elements[key(element)]?.toggle { elements[key(element)]?.toggle = toggle == .on ? .off : .on }
  }

  func apply(_ change: ElementChange, to element: Element) -> Bool {
    if case .text(let text) = change {
      (elements[key(element), default: .init(role: "")].value, selected) = (text, 0..<0)
    }
    if case .selection(let range) = change { selected = range }
    if change == .focus, takesFocus {
      for name in elements.keys { elements[name]?.focused = name == key(element) }
    }
    if change == .select { log.append("select \(key(element))") }
    return change != .scrollIntoView
  }

  func selection(of element: Element) -> Range<Int>? { selected }

  func send(_ event: InputEvent, to pid: Int32, route: InputRoute) {
    sent.append((event, route))
    guard case .key(let chord) = event, takesKeys(self) else { return }
    let name = chord.text(on: platform)
    guard let field = elements.first(where: \.value.focused)?.key,
      chord.typed != nil || ["Backspace", "ControlOrMeta+a"].contains(name)
    else { return onOrder(self, name) }
    var text = Array(elements[field]?.value ?? "")
    if name == "ControlOrMeta+a" {
      selected = text.indices
      return
    }
    var range = selected.clamped(to: text.indices)
    if chord.typed == nil, range.isEmpty { range = max(0, range.lowerBound - 1)..<range.lowerBound }
    let typed = chord.typed.map { [correct($0)] } ?? []
    text.replaceSubrange(range, with: typed)
    selected = (range.lowerBound + typed.count)..<(range.lowerBound + typed.count)
    model = String(text)
    elements[field]?.value = model
  }

  func drainInput(of pid: Int32) {}
  func owner(of point: Position) -> Int32? { pointOwner }
  func watchInput(of pid: Int32?) {}

  func windows(of pid: Int32) -> [WindowFacts] {
    guard hasWindow else { return [] }
    return [WindowFacts(element: Self.element("window"), title: "Orders", frame: windowFrame, minimized: isHidden)]
  }

  func hasUnreachableWindows(_ pid: Int32) -> Bool { isOnAnotherSpace }
  func raise(_ window: WindowFacts) {}

  func setFrame(_ frame: Box, of window: WindowFacts) {
    windowFrame = frame
    windowFrame.width = max(frame.width, 400)
  }

  func displays() -> [DisplayFacts] {
    [DisplayFacts(frame: Box(x: 0, y: 0, width: 1440, height: 900), scale: 2, main: true)]
  }

  func capture(_ window: WindowFacts) -> Capture {
    Capture(format: .bgrx, data: Data([1, 2, 3, 0]), frame: Box(x: 100, y: 50, width: 1, height: 1))
  }

  func recognizeText(in capture: Capture) -> [RecognizedText] {
    [RecognizedText(text: "Total", confidence: 0.5, box: Box(x: 0.25, y: 0.5, width: 0.5, height: 0.25))]
  }

  func readClipboard() -> [ClipboardItem] { clipboard }
  func writeClipboard(_ items: [ClipboardItem]) { clipboard = items }
}
