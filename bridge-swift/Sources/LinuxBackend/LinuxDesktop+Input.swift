import BridgeCore
import CX11
import Foundation

/// X11 scrolls by clicks of buttons 4 to 7. This many points make one.
private let pointsPerWheelClick = 50.0
/// A little over GTK's default, in seconds.
private let doubleClickTime = 0.42

extension LinuxDesktop {
  public func send(_ event: InputEvent, to pid: Int32, route: InputRoute) throws {
    let server = try x11()
    defer { server.sync() }
    switch event {
    case .key(let chord):
      for symbol in Keymap.symbol(for: chord.key) {
        let key = try keyboard.locate(symbol, on: server) { try drainInput(of: pid) }
        let modifiers = key.shift ? chord.modifiers.union([.shift]) : chord.modifiers
        route == .system ? fakeKey(key.code, modifiers, server) : try postKey(key.code, modifiers, pid, server)
      }
    case .move(let point, let held):
      if route == .system {
        XTestFakeMotionEvent(server.display, -1, Int32(point.x), Int32(point.y), 0)
      } else {
        try postMove(to: point, state: held.map { buttonMask(number($0)) } ?? 0, pid, server)
      }
    case .button(let button, let down, let point, let count, let modifiers):
      // X11 events carry no click count, so only a pause keeps two clicks from being taken for a double one.
      if down, count == 1, let last = lastPress, abs(last.at.x - point.x) + abs(last.at.y - point.y) <= 10 {
        Thread.sleep(forTimeInterval: max(0, last.until.remaining))
      }
      if down { lastPress = (point, Deadline(in: doubleClickTime)) }
      try sendButton(number(button), down: down, at: point, modifiers, pid, route)
    case .wheel(let point, let deltaX, let deltaY):
      for (delta, button) in [(deltaY, deltaY < 0 ? 4 : 5), (deltaX, deltaX < 0 ? 6 : 7)] as [(Double, UInt32)] {
        for _ in 0..<Int((abs(delta) / pointsPerWheelClick).rounded(.up)) {
          for down in [true, false] { try sendButton(button, down: down, at: point, [], pid, route) }
        }
      }
    }
  }

  public func drainInput(of pid: Int32) throws {
    let server = try x11()
    guard let window = server.clients(of: pid).first else { return }
    guard server.ping(window, timeout: patience) else { throw BridgeError.appUnresponsive }
  }

  public func owner(of point: Position) -> Int32? {
    guard let server = try? x11() else { return nil }
    return server.windows(at: point).first.flatMap(server.process(of:))
  }

  public func watchInput(of pid: Int32?) throws {
    tap = try pid.map { try InputTap(server: x11(), keymap: keyboard, pid: $0) }
  }

  private func number(_ button: MouseButton) -> UInt32 { button == .left ? 1 : button == .middle ? 2 : 3 }

  private func buttonMask(_ number: UInt32) -> UInt32 { number <= 5 ? 1 << (7 + number) : 0 }

  private func mask(_ modifiers: Set<Modifier>) -> UInt32 { modifiers.map(Keymap.mask(of:)).reduce(0, |) }

  private func fakeKey(_ code: KeyCode, _ modifiers: Set<Modifier>, _ server: XServer) {
    fake(modifiers, down: true, server)
    for down: Int32 in [1, 0] { XTestFakeKeyEvent(server.display, UInt32(code), down, 0) }
    fake(modifiers, down: false, server)
  }

  private func fake(_ modifiers: Set<Modifier>, down: Bool, _ server: XServer) {
    for modifier in modifiers {
      XTestFakeKeyEvent(server.display, UInt32(Keymap.code(of: modifier, on: server)), down ? 1 : 0, 0)
    }
  }

  private func postKey(_ code: KeyCode, _ modifiers: Set<Modifier>, _ pid: Int32, _ server: XServer) throws {
    guard let window = server.clients(of: pid).first else { throw BridgeError.noWindow }
    for type in [KeyPress, KeyRelease] {
      var event = XEvent()
      event.xkey = XKeyEvent(
        type: type, serial: 0, send_event: 1, display: server.display, window: window, root: server.root, subwindow: 0,
        time: 0, x: 1, y: 1, x_root: 1, y_root: 1, state: mask(modifiers), keycode: UInt32(code), same_screen: 1)
      XSendEvent(server.display, window, 0, 0, &event)
    }
  }

  private func sendButton(
    _ button: UInt32, down: Bool, at point: Position, _ modifiers: Set<Modifier>, _ pid: Int32, _ route: InputRoute
  ) throws {
    let server = try x11()
    if route == .system {
      if down { fake(modifiers, down: true, server) }
      XTestFakeButtonEvent(server.display, button, down ? 1 : 0, 0)
      if !down {
        awaitRelease(of: button, server)
        fake(modifiers, down: false, server)
      }
      return
    }
    let place = try target(point, pid, server)
    pressedWindow = down ? place.window : nil
    var event = XEvent()
    event.xbutton = XButtonEvent(
      type: down ? ButtonPress : ButtonRelease, serial: 0, send_event: 1, display: server.display,
      window: place.window, root: server.root, subwindow: 0, time: now, x: place.x, y: place.y,
      x_root: Int32(point.x), y_root: Int32(point.y), state: mask(modifiers) | (down ? 0 : buttonMask(button)),
      button: button, same_screen: 1)
    XSendEvent(server.display, place.window, 0, 0, &event)
  }

  /// A window manager holds the pointer back at each press until it has looked at it. GTK 3 does not take a press that
  /// was queued meanwhile for the second of a double click.
  private func awaitRelease(of button: UInt32, _ server: XServer) {
    let deadline = Deadline(in: doubleClickTime)
    while server.heldButtons() & buttonMask(button) != 0, !deadline.hasPassed { Thread.sleep(forTimeInterval: 0.001) }
  }

  private func postMove(to point: Position, state: UInt32, _ pid: Int32, _ server: XServer) throws {
    let place = try target(point, pid, server)
    var event = XEvent()
    if pressedWindow == nil {
      // GTK passes pointer events on to its widgets only in a window that the pointer has entered.
      event.xcrossing = XCrossingEvent(
        type: EnterNotify, serial: 0, send_event: 1, display: server.display, window: place.window, root: server.root,
        subwindow: 0, time: now, x: place.x, y: place.y, x_root: Int32(point.x), y_root: Int32(point.y),
        mode: NotifyNormal, detail: NotifyNonlinear, same_screen: 1, focus: 0, state: state)
      XSendEvent(server.display, place.window, 0, 0, &event)
    }
    event.xmotion = XMotionEvent(
      type: MotionNotify, serial: 0, send_event: 1, display: server.display, window: place.window, root: server.root,
      subwindow: 0, time: now, x: place.x, y: place.y, x_root: Int32(point.x), y_root: Int32(point.y), state: state,
      is_hint: 0, same_screen: 1)
    XSendEvent(server.display, place.window, 0, 0, &event)
  }

  /// The app's own top window at the point, whatever covers it, and the point within that window.
  private func target(_ point: Position, _ pid: Int32, _ server: XServer) throws -> (window: Window, x: Int32, y: Int32)
  {
    guard let window = pressedWindow ?? server.windows(at: point).first(where: { server.process(of: $0) == pid }),
      let frame = server.frame(of: window)
    else {
      pressedWindow = nil
      throw BridgeError.noWindow
    }
    return (window, Int32(point.x - frame.x), Int32(point.y - frame.y))
  }

  /// The server's clock, by which toolkits tell a double click from two clicks.
  private var now: Time { Time(ProcessInfo.processInfo.systemUptime * 1000) & 0xffff_ffff }
}
