// The app that the native specs and the self-test drive on macOS. ridealong-fixture is its GTK twin: the two have the
// same controls under the same names, and each says what happened in its status line.
import AppKit
import SwiftUI
import UserNotifications
import WebKit

/// Lets a control call a closure.
final class Handler: NSObject, NSMenuItemValidation {
  static let selector = NSSelectorFromString("fire:")
  /// Controls hold their targets weakly.
  private static var all: [Handler] = []

  /// Asked whenever the menu of its item is validated.
  var isEnabled: () -> Bool = { true }
  private let body: () -> Void

  private init(body: @escaping () -> Void) {
    self.body = body
    super.init()
  }

  static func calling(_ body: @escaping () -> Void) -> Handler {
    let handler = Handler(body: body)
    all.append(handler)
    return handler
  }

  #if canImport(ObjectiveC)
    @objc
  #endif
  func fire(_ sender: Any?) { body() }

  func validateMenuItem(_ menuItem: NSMenuItem) -> Bool { isEnabled() }
}

/// Hears of edits, as a binding does, and not of a value that is written to the field.
final class Draft: NSObject, NSTextFieldDelegate {
  var changed: () -> Void = {}

  func controlTextDidChange(_ notification: Notification) { changed() }
}

struct Greeting: View {
  @State var guest = ""

  var body: some View {
    VStack {
      TextField("Guest", text: $guest)
      Text("Welcome, \(guest)")
    }
  }
}

let webPage = """
  <button onclick="document.querySelector('dialog').showModal()">Delete</button>
  <dialog aria-label="Really"><form method="dialog"><button>Keep</button></form></dialog>
  """

/// The first one makes macOS ask whether the app may post any.
func postNotification(_ title: String, _ body: String) {
  UNUserNotificationCenter.current().requestAuthorization(options: [.alert]) { _, _ in
    let content = UNMutableNotificationContent()
    content.title = title
    content.body = body
    let request = UNNotificationRequest(identifier: UUID().uuidString, content: content, trigger: nil)
    UNUserNotificationCenter.current().add(request, withCompletionHandler: nil)
  }
}

/// Lays out from the top, as the specs measure.
class Panel: NSView {
  override var isFlipped: Bool { true }
}

/// Reports the pointer events that reach it.
final class Pad: Panel {
  var report: (String) -> Void = { _ in }
  private var start = NSPoint.zero

  override func acceptsFirstMouse(for event: NSEvent?) -> Bool { true }

  override func mouseDown(with event: NSEvent) {
    start = convert(event.locationInWindow, from: nil)
    let kind = event.clickCount == 2 ? "double click" : event.modifierFlags.contains(.shift) ? "shift click" : "click"
    report("\(kind) at \(Int(start.x)),\(Int(start.y))")
  }

  override func mouseUp(with event: NSEvent) {
    let end = convert(event.locationInWindow, from: nil)
    if end != start { report("drag by \(Int(end.x - start.x)),\(Int(end.y - start.y))") }
  }

  override func rightMouseDown(with event: NSEvent) { report("right click") }

  override func scrollWheel(with event: NSEvent) { report(event.scrollingDeltaY < 0 ? "scroll down" : "scroll up") }
}

final class Stock: NSObject, NSTableViewDataSource {
  static let initial: [String] = ["Teapot"] + (1...149).map { "Item \($0)" }

  var names = Stock.initial

  func numberOfRows(in tableView: NSTableView) -> Int { names.count }

  func tableView(_ tableView: NSTableView, objectValueFor tableColumn: NSTableColumn?, row: Int) -> Any? { names[row] }
}

@MainActor
final class Fixture {
  private let content = Panel()
  private let status = NSTextField(labelWithString: "Ready")
  private let stock = Stock()
  private let draft = Draft()
  private var top = 10.0
  private var windows: [NSWindow] = []

  func start() {
    addFields()
    addButtons()
    addPadAndTable()
    addMenus()
    show(content, title: "Ridealong Fixture", width: 520, height: 520)
  }

  private func addFields() {
    status.setAccessibilityIdentifier("status")
    place(status)
    let name = NSTextField()
    name.placeholderString = "Your name"
    place(name, label: "Name")
    on(name) { if !name.stringValue.isEmpty { self.say("Hello, \(name.stringValue)") } }
    let password = NSSecureTextField()
    place(password, label: "Password")
    button("Sign in") { self.say("\(name.stringValue) gave \(password.stringValue.count) characters") }
    place(NSButton(checkboxWithTitle: "Subscribe", target: nil, action: nil))
    let size = NSPopUpButton()
    size.addItems(withTitles: ["Small", "Medium", "Large"])
    place(size, label: "Size")
    on(size) { self.say("Size \(size.titleOfSelectedItem ?? "")") }
    let volume = NSSlider()
    volume.maxValue = 100
    place(volume, label: "Volume")
    let note = NSTextField()
    note.delegate = draft
    draft.changed = { self.say("Note: \(note.stringValue)") }
    place(note, label: "Note")
  }

  private func addButtons() {
    let locked = button("Locked") { self.say("Opened") }
    locked.isEnabled = false
    button("Unlock soon") { self.later(0.3) { locked.isEnabled = true } }
    let doomed = button("Doomed") {}
    button("Remove") { doomed.removeFromSuperview() }
    button("Ask") { self.ask() }
    button("Second window") { self.show(Panel(), title: "Second", width: 240, height: 160) }
  }

  private func ask() {
    let alert = NSAlert()
    alert.messageText = "Are you sure?"
    _ = alert.addButton(withTitle: "Yes")
    _ = alert.runModal()
    say("Answered")
  }

  private func askInSheet() {
    let alert = NSAlert()
    alert.messageText = "Discard the draft?"
    _ = alert.addButton(withTitle: "Discard")
    alert.beginSheetModal(for: windows[0]) { _ in self.say("Discarded") }
  }

  private func save() {
    let panel = NSSavePanel()
    guard panel.runModal() == .OK, let url = panel.url else { return }
    say((try? "Teapot\n".write(to: url, atomically: true, encoding: .utf8)) == nil ? "Not saved" : "Saved")
  }

  private func load() {
    let panel = NSOpenPanel()
    guard panel.runModal() == .OK, let url = panel.url else { return }
    say("Read \((try? String(contentsOf: url, encoding: .utf8)) ?? "nothing")")
  }

  private func showWebPage() {
    let view = WKWebView()
    _ = view.loadHTMLString(webPage, baseURL: nil)
    show(view, title: "Web", width: 320, height: 240)
  }

  private func addPadAndTable() {
    let pad = Pad()
    pad.report = { self.say($0) }
    pad.setAccessibilityElement(true)
    pad.setAccessibilityRole(.image)
    pad.setAccessibilityLabel("Pad")
    pad.frame = NSRect(x: 280, y: 40, width: 200, height: 120)
    content.addSubview(pad)

    let table = NSTableView()
    let column = NSTableColumn()
    column.title = "Stock"
    table.addTableColumn(column)
    table.dataSource = stock
    table.target = Handler.calling {
      if table.selectedRow >= 0 { self.say("Opened \(self.stock.names[table.selectedRow])") }
    }
    table.doubleAction = Handler.selector
    table.reloadData()
    let scroller = NSScrollView()
    scroller.frame = NSRect(x: 280, y: 180, width: 200, height: 300)
    scroller.documentView = table
    scroller.hasVerticalScroller = true
    content.addSubview(scroller)
    if let address = ProcessInfo.processInfo.environment["DELIVERIES_URL"], let url = URL(string: address) {
      follow(url, in: table)
    }
  }

  private func follow(_ feed: URL, in table: NSTableView) {
    let text = (try? String(contentsOf: feed, encoding: .utf8)) ?? ""
    let names = Stock.initial + text.split(separator: "\n").map { String($0) }
    if names != stock.names {
      stock.names = names
      table.reloadData()
    }
    later(0.2) { self.follow(feed, in: table) }
  }

  private func addMenus() {
    let never: () -> Bool = { false }
    let hasKeyWindow: () -> Bool = { NSApplication.shared.keyWindow != nil }
    let archive = item("Archive", when: never) {}
    let sort = item("Sort", when: hasKeyWindow) { self.say("Sorted") }
    let export = menu("Export", [item("As PDF…") { self.say("Exported") }])
    // With no target, these go to the field that is being edited.
    let edits = [("Select All", "selectAll:", "a"), ("Copy", "copy:", "c"), ("Paste", "paste:", "v")].map {
      NSMenuItem(title: $0.0, action: NSSelectorFromString($0.1), keyEquivalent: $0.2)
    }
    let bar = NSMenu(title: "")
    bar.addItem(menu("Fixture", []))
    bar.addItem(
      menu("Orders", [item("Refresh", key: "r") { self.say("Refreshed") }, export, archive, item("Leave") { exit(0) }]))
    bar.addItem(menu("Edit", edits))
    let more: [NSMenuItem] = [
      item("Ask") { self.ask() }, sort, item("Sheet") { self.askInSheet() }, item("Save…") { self.save() },
      item("Open…") { self.load() },
      // macOS shows no banner for the app in front, and choosing the item has put it there for a moment.
      item("Notify") { self.later(1) { postNotification("Order shipped", "One teapot") } },
      item("Web") { self.showWebPage() },
      item("SwiftUI") { self.show(NSHostingView(rootView: Greeting()), title: "SwiftUI", width: 240, height: 120) },
    ]
    bar.addItem(menu("More", more))
    NSApplication.shared.mainMenu = bar
  }

  private func say(_ text: String) { status.stringValue = text }

  private func later(_ seconds: Double, _ body: @escaping () -> Void) {
    DispatchQueue.main.asyncAfter(deadline: .now() + seconds, execute: DispatchWorkItem(block: body))
  }

  private func place(_ view: NSView, label: String? = nil) {
    if let label = label { view.setAccessibilityLabel(label) }
    view.frame = NSRect(x: 10, y: top, width: 250, height: 26)
    content.addSubview(view)
    top += 34
  }

  private func on(_ control: NSControl, _ body: @escaping () -> Void) {
    control.target = Handler.calling(body)
    control.action = Handler.selector
  }

  @discardableResult
  private func button(_ title: String, _ body: @escaping () -> Void) -> NSButton {
    let button = NSButton(title: title, target: Handler.calling(body), action: Handler.selector)
    place(button)
    return button
  }

  private func item(
    _ title: String, key: String = "", when isEnabled: @escaping () -> Bool = { true }, _ body: @escaping () -> Void
  ) -> NSMenuItem {
    let item = NSMenuItem(title: title, action: Handler.selector, keyEquivalent: key)
    let handler = Handler.calling(body)
    handler.isEnabled = isEnabled
    item.target = handler
    return item
  }

  private func menu(_ title: String, _ items: [NSMenuItem]) -> NSMenuItem {
    let menu = NSMenu(title: title)
    for item in items { menu.addItem(item) }
    let holder = NSMenuItem(title: title, action: nil, keyEquivalent: "")
    holder.submenu = menu
    return holder
  }

  private func show(_ view: NSView, title: String, width: Double, height: Double) {
    let window = NSWindow(
      contentRect: NSRect(x: 100, y: 100, width: width, height: height), styleMask: [.titled, .resizable],
      backing: .buffered, defer: false)
    window.title = title
    window.contentView = view
    window.contentMinSize = NSSize(width: width, height: height)
    window.makeKeyAndOrderFront(nil)
    windows.append(window)
  }
}

MainActor.assumeIsolated {
  _ = NSApplication.shared.setActivationPolicy(.regular)
  let fixture = Fixture()
  fixture.start()
  withExtendedLifetime(fixture) { NSApplication.shared.run() }
}
