import BridgeCore
import CX11
import Glibc

/// Listens to the keyboard and pointer through the RECORD extension, and passes on what was meant for one app.
final class InputTap {
  private let server: XServer
  private let keymap: Keymap
  private let pid: Int32
  /// RECORD takes over the connection that it delivers on.
  private let feed: OpaquePointer
  private let context: XRecordContext
  private var events: [ObservedInput] = []
  /// A click can close the window that it was in before it is reported, so a press is judged by the move before it.
  private var pointerIsInApp = false

  init(server: XServer, keymap: Keymap, pid: Int32) throws {
    guard let feed = XOpenDisplay(nil), let range = XRecordAllocRange() else { throw Self.unavailable }
    defer { XFree(range) }
    range.pointee.device_events = XRecordRange8(first: UInt8(KeyPress), last: UInt8(MotionNotify))
    var clients = XRecordClientSpec(XRecordAllClients)
    var ranges: UnsafeMutablePointer<XRecordRange>? = range
    self.server = server
    self.keymap = keymap
    self.pid = pid
    self.feed = feed
    context = XRecordCreateContext(server.display, 0, &clients, 1, &ranges, 1)
    server.sync()
    let tap = Unmanaged.passUnretained(self).toOpaque().assumingMemoryBound(to: CChar.self)
    let started = XRecordEnableContextAsync(
      feed, context,
      { tap, record in
        guard let tap, let record else { return }
        if record.pointee.category == XRecordFromServer, let data = record.pointee.data {
          Unmanaged<InputTap>.fromOpaque(tap).takeUnretainedValue().receive(UnsafeRawPointer(data))
        }
        XRecordFreeData(record)
      }, tap)
    guard started != 0 else { throw Self.unavailable }
  }

  deinit {
    XRecordDisableContext(server.display, context)
    XRecordFreeContext(server.display, context)
    server.sync()
    // Closing the feed would deliver what is left of it to this object, so only its socket is closed.
    close(XConnectionNumber(feed))
  }

  private static var unavailable: BridgeError {
    BridgeError(.unsupported, "The X server has no RECORD extension, which recording needs.")
  }

  func take() -> [ObservedInput] {
    // The server holds back what it has recorded until it has something else to send.
    server.sync()
    XRecordProcessReplies(feed)
    defer { events = [] }
    return events
  }

  /// Reads a core event as it is on the wire: https://www.x.org/releases/current/doc/xproto/x11protocol.html#Encoding::Events
  private func receive(_ wire: UnsafeRawPointer) {
    let type = Int32(wire.load(as: UInt8.self) & 0x7f)
    let detail = wire.load(fromByteOffset: 1, as: UInt8.self)
    let point = Position(
      x: Double(wire.loadUnaligned(fromByteOffset: 20, as: Int16.self)),
      y: Double(wire.loadUnaligned(fromByteOffset: 22, as: Int16.self)))
    switch type {
    case KeyPress:
      let state = UInt32(wire.loadUnaligned(fromByteOffset: 28, as: UInt16.self))
      guard server.activeWindow().flatMap(server.process(of:)) == pid, let chord = chord(detail, state) else { return }
      events.append(.key(chord))
    case MotionNotify:
      pointerIsInApp = isInApp(point)
      if pointerIsInApp, events.last != .move { events.append(.move) }
    case ButtonPress, ButtonRelease:
      let buttons: [UInt8: MouseButton] = [1: .left, 2: .middle, 3: .right]
      guard let button = buttons[detail], pointerIsInApp || isInApp(point) else { return }
      events.append(.button(button, down: type == ButtonPress, at: point))
    default: break
    }
  }

  private func isInApp(_ point: Position) -> Bool {
    server.windows(at: point).first.flatMap(server.process(of:)) == pid
  }

  private func chord(_ code: KeyCode, _ state: UInt32) -> Chord? {
    let modifiers = Set(Modifier.allCases.filter { state & Keymap.mask(of: $0) != 0 })
    guard let symbols = keymap.mapping(of: server).first(where: { $0.code == code })?.symbols else { return nil }
    let symbol = modifiers.contains(.shift) && symbols[1] != 0 ? symbols[1] : symbols[0]
    return Keymap.key(for: symbol).map { Chord($0, modifiers: modifiers) }
  }
}
