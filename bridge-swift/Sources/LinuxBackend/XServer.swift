import BridgeCore
import CX11
import Foundation

/// The connection to X11, and what its window manager publishes: https://specifications.freedesktop.org/wm-spec/
final class XServer {
  /// Window managers obey a pager where they would second-guess an app.
  static let fromPager = 2

  let display: OpaquePointer
  let root: Window
  /// Windows whose pixels the server keeps while they are covered.
  var redirected: Set<Window> = []

  init?() {
    guard let display = XOpenDisplay(nil) else { return nil }
    self.display = display
    root = XDefaultRootWindow(display)
    // Any window can close between two calls, and Xlib's own handler answers that by ending the process.
    XSetErrorHandler { _, _ in 0 }
    XSelectInput(display, root, SubstructureNotifyMask)
  }

  func atom(_ name: String) -> Atom { XInternAtom(display, name, 0) }

  func sync() { XSync(display, 0) }

  func discardEvents() {
    while nextEvent() != nil {}
  }

  private func nextEvent() -> XEvent? {
    guard XPending(display) > 0 else { return nil }
    var event = XEvent()
    XNextEvent(display, &event)
    return event
  }

  /// Managed windows, front to back.
  func clients() -> [Window] { numbers("_NET_CLIENT_LIST_STACKING", of: root).reversed() }

  func clients(of pid: Int32) -> [Window] { clients().filter { process(of: $0) == pid } }

  func activeWindow() -> Window? { numbers("_NET_ACTIVE_WINDOW", of: root).first.flatMap { $0 == 0 ? nil : $0 } }

  func process(of window: Window) -> Int32? {
    numbers("_NET_WM_PID", of: window).first.map(Int32.init(truncatingIfNeeded:))
  }

  /// Every app window on screen that covers the point, front to back. Menus count, though no manager lists them.
  func windows(at point: Position) -> [Window] {
    var under = children(of: root).reversed().filter { isViewable($0) && frame(of: $0)?.contains(point) == true }
    let managed = Set(clients())
    for index in under.indices where !managed.contains(under[index]) {
      under[index] = children(of: under[index]).first(where: managed.contains) ?? under[index]
    }
    return under
  }

  private func children(of window: Window) -> [Window] {
    var ignored: (root: Window, parent: Window) = (0, 0)
    var list: UnsafeMutablePointer<Window>?
    var count: UInt32 = 0
    guard XQueryTree(display, window, &ignored.root, &ignored.parent, &list, &count) != 0, let list else { return [] }
    defer { XFree(list) }
    return Array(UnsafeBufferPointer(start: list, count: Int(count)))
  }

  func isViewable(_ window: Window) -> Bool {
    var attributes = XWindowAttributes()
    return XGetWindowAttributes(display, window, &attributes) != 0 && attributes.map_state == IsViewable
  }

  /// The window's own area, without the manager's title bar and borders.
  func frame(of window: Window) -> Box? {
    var attributes = XWindowAttributes()
    var origin: (x: Int32, y: Int32) = (0, 0)
    var child: Window = 0
    guard XGetWindowAttributes(display, window, &attributes) != 0,
      XTranslateCoordinates(display, window, root, 0, 0, &origin.x, &origin.y, &child) != 0
    else { return nil }
    return Box(
      x: Double(origin.x), y: Double(origin.y), width: Double(attributes.width), height: Double(attributes.height))
  }

  func title(of window: Window) -> String {
    property("_NET_WM_NAME", of: window, format: 8) {
      String(decoding: UnsafeRawBufferPointer(start: $0, count: $1), as: UTF8.self)
    } ?? ""
  }

  /// Xlib hands over each 32-bit item as a long.
  func numbers(_ name: String, of window: Window) -> [UInt] {
    property(name, of: window, format: 32) {
      Array(UnsafeBufferPointer(start: $0.assumingMemoryBound(to: UInt.self), count: $1))
    } ?? []
  }

  /// The mask of the buttons that are down, as far as the server has passed their events on.
  func heldButtons() -> UInt32 {
    var (top, child, mask) = (Window(), Window(), UInt32())
    var (rootX, rootY, x, y) = (Int32(), Int32(), Int32(), Int32())
    XQueryPointer(display, root, &top, &child, &rootX, &rootY, &x, &y, &mask)
    return mask
  }

  private func property<Value>(_ name: String, of window: Window, format: Int32, read: (UnsafeRawPointer, Int) -> Value)
    -> Value?
  {
    var found: (type: Atom, format: Int32, count: UInt, rest: UInt) = (0, 0, 0, 0)
    var data: UnsafeMutablePointer<UInt8>?
    XGetWindowProperty(
      display, window, atom(name), 0, 1 << 16, 0, 0, &found.type, &found.format, &found.count, &found.rest, &data)
    guard let data else { return nil }
    defer { XFree(data) }
    return found.format == format ? read(data, Int(found.count)) : nil
  }

  func tellManager(_ name: String, about window: Window, _ values: [Int]) {
    var event = message(name, about: window, values)
    XSendEvent(display, root, 0, SubstructureRedirectMask | SubstructureNotifyMask, &event)
    sync()
  }

  /// An app answers a ping in turn, so the answer shows that it has taken every earlier event.
  func ping(_ window: Window, timeout: Double) -> Bool {
    let ping = atom("_NET_WM_PING")
    guard numbers("WM_PROTOCOLS", of: window).contains(ping) else { return true }
    let token = Int.random(in: 1...Int(Int32.max))
    var event = message("WM_PROTOCOLS", about: window, [Int(ping), token, Int(window)])
    XSendEvent(display, window, 0, 0, &event)
    return Deadline(in: timeout).wait {
      while let reply = nextEvent() {
        if reply.type == ClientMessage, reply.xclient.data.l.1 == token { return true }
      }
      return !isViewable(window)
    }
  }

  private func message(_ name: String, about window: Window, _ values: [Int]) -> XEvent {
    let data = values + [0, 0, 0, 0, 0]
    var event = XEvent()
    event.xclient.type = ClientMessage
    event.xclient.window = window
    event.xclient.message_type = atom(name)
    event.xclient.format = 32
    event.xclient.data.l = (data[0], data[1], data[2], data[3], data[4])
    return event
  }

  func clearClipboard() {
    XSetSelectionOwner(display, atom("CLIPBOARD"), 0, 0)
    sync()
  }

  func clipboardHasOwner() -> Bool { XGetSelectionOwner(display, atom("CLIPBOARD")) != 0 }
}
