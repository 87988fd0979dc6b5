import AppKit
import ApplicationServices
import BridgeCore

/// The Quartz names of one mouse button's events.
private struct ButtonEvents {
  let button: CGMouseButton
  let down: CGEventType
  let up: CGEventType
  let drag: CGEventType

  static func of(_ button: MouseButton) -> ButtonEvents {
    switch button {
    case .left: return ButtonEvents(button: .left, down: .leftMouseDown, up: .leftMouseUp, drag: .leftMouseDragged)
    case .right: return ButtonEvents(button: .right, down: .rightMouseDown, up: .rightMouseUp, drag: .rightMouseDragged)
    case .middle:
      return ButtonEvents(button: .center, down: .otherMouseDown, up: .otherMouseUp, drag: .otherMouseDragged)
    }
  }
}

extension MacDesktop {
  public func send(_ event: InputEvent, to pid: Int32, route: InputRoute) throws {
    // Without the grant, events are dropped in silence.
    try require(accessibility)
    switch event {
    case .key(let chord):
      // Made first, so that a key that does not exist leaves no modifier down.
      let presses = try [true, false].map { try keyEvent(chord, down: $0) }
      let strokes = ModifierStroke.around(chord.modifiers)
      for native in strokes.before.map(modifierEvent) + presses + strokes.after.map(modifierEvent) {
        try post(native, at: nil, to: pid, route: route)
      }
    case .move(let point, let held):
      let names = ButtonEvents.of(held ?? MouseButton.left)
      let type = held == nil ? CGEventType.mouseMoved : names.drag
      try post(mouseEvent(type, names.button, at: point), at: point, to: pid, route: route)
    case .button(let button, let down, let point, let count, let modifiers):
      let names = ButtonEvents.of(button)
      let native = mouseEvent(down ? names.down : names.up, names.button, at: point)
      native?.setIntegerValueField(CGEventField.mouseEventClickState, value: Int64(count))
      native?.flags = KeyCodes.flags(of: modifiers)
      let strokes = ModifierStroke.around(modifiers)
      for stroke in strokes.before { try post(modifierEvent(stroke), at: nil, to: pid, route: route) }
      try post(native, at: point, to: pid, route: route)
      for stroke in strokes.after { try post(modifierEvent(stroke), at: nil, to: pid, route: route) }
    case .wheel(let point, let deltaX, let deltaY):
      // Quartz counts up and left as positive.
      let native = CGEvent(
        scrollWheelEvent2Source: nil, units: CGScrollEventUnit.pixel, wheelCount: 2, wheel1: Int32(-deltaY),
        wheel2: Int32(-deltaX), wheel3: 0)
      native?.location = CGPoint(x: point.x, y: point.y)
      try post(native, at: point, to: pid, route: route)
    }
  }

  /// Posting confirms nothing. The app's main thread serves both events and accessibility, so after a moment for the
  /// events to arrive, an answer from it is the best sign there is.
  public func drainInput(of pid: Int32) throws {
    Thread.sleep(forTimeInterval: 0.02)
    _ = try application(pid).readAttributes(["AXRole"])
  }

  public func owner(of point: Position) -> Int32? {
    limitCalls(to: min(patience, 0.5))
    var element: AXUIElement?
    _ = AXUIElementCopyElementAtPosition(systemWide, Float(point.x), Float(point.y), &element)
    return element?.owningProcess
  }

  private func keyEvent(_ chord: Chord, down: Bool) throws -> CGEvent? {
    var code: CGKeyCode?
    var units: [UniChar] = []
    switch chord.key {
    case .named(let key):
      code = KeyCodes.named[key]
    case .character(let character):
      code = KeyCodes.code(for: character)
      // Text is sent as text, whatever the layout. A shortcut is known by its key.
      if chord.modifiers.isSubset(of: [Modifier.shift]) { units = Array(String(character).utf16) }
    }
    guard code != nil || !units.isEmpty else {
      throw BridgeError(.invalidArgument, "The keyboard has no key for that shortcut.", "Name the unshifted key.")
    }
    let event = CGEvent(keyboardEventSource: nil, virtualKey: code ?? 0, keyDown: down)
    event?.flags = KeyCodes.flags(of: chord.modifiers)
    if !units.isEmpty { event?.keyboardSetUnicodeString(stringLength: units.count, unicodeString: units) }
    return event
  }

  private func modifierEvent(_ stroke: ModifierStroke) -> CGEvent? {
    guard let code = KeyCodes.modifiers[stroke.modifier] else { return nil }
    let event = CGEvent(keyboardEventSource: nil, virtualKey: code, keyDown: stroke.down)
    event?.type = CGEventType.flagsChanged
    event?.flags = KeyCodes.flags(of: stroke.held)
    return event
  }

  private func mouseEvent(_ type: CGEventType, _ button: CGMouseButton, at point: Position) -> CGEvent? {
    CGEvent(
      mouseEventSource: nil, mouseType: type, mouseCursorPosition: CGPoint(x: point.x, y: point.y), mouseButton: button)
  }

  private func post(_ made: CGEvent?, at point: Position?, to pid: Int32, route: InputRoute) throws {
    guard let event = made else { throw BridgeError(.internalError, "Quartz could not make the event.") }
    if route == InputRoute.system {
      event.post(tap: CGEventTapLocation.cghidEventTap)
    } else {
      // The window server is bypassed, so the event has to name its own window.
      if let point = point, let window = ServerWindow.all(of: pid).first(where: { $0.frame.contains(point) }) {
        event.setIntegerValueField(CGEventField.mouseEventWindowUnderMousePointer, value: Int64(window.number))
        event.setIntegerValueField(
          CGEventField.mouseEventWindowUnderMousePointerThatCanHandleThisEvent, value: Int64(window.number))
      }
      event.postToPid(pid)
    }
    // Events that are posted with no gap can be dropped or arrive out of order.
    Thread.sleep(forTimeInterval: 0.002)
  }
}

extension MacDesktop {
  /// The tap is on the one process, so nothing typed into another app reaches the bridge.
  public func watchInput(of pid: Int32?) throws {
    stopTap()
    guard let pid = pid else { return }
    try require(inputMonitoring)
    let types: [CGEventType] = [.keyDown, .mouseMoved, .leftMouseDown, .leftMouseUp, .rightMouseDown, .rightMouseUp]
    var mask: CGEventMask = 0
    for type in types { mask |= CGEventMask(1) << CGEventMask(type.rawValue) }
    let callback: CGEventTapCallBack = { _, type, event, context in
      if let context = context { Unmanaged<MacDesktop>.fromOpaque(context).takeUnretainedValue().tapped(type, event) }
      return Unmanaged.passUnretained(event)
    }
    guard
      let port = CGEvent.tapCreateForPid(
        pid: pid, place: CGEventTapPlacement.tailAppendEventTap, options: CGEventTapOptions.listenOnly,
        eventsOfInterest: mask, callback: callback, userInfo: Unmanaged.passUnretained(self).toOpaque()),
      let source = CFMachPortCreateRunLoopSource(nil, port, 0)
    else { throw BridgeError.missing(inputMonitoring) }
    CFRunLoopAddSource(CFRunLoopGetCurrent(), source, CFRunLoopMode.defaultMode)
    CGEvent.tapEnable(tap: port, enable: true)
    tap = (port: port, source: source)
  }

  func stopTap() {
    guard let current = tap else { return }
    CGEvent.tapEnable(tap: current.port, enable: false)
    CFRunLoopRemoveSource(CFRunLoopGetCurrent(), current.source, CFRunLoopMode.defaultMode)
    tap = nil
  }

  fileprivate func tapped(_ type: CGEventType, _ event: CGEvent) {
    let point = Position(x: Double(event.location.x), y: Double(event.location.y))
    if type == CGEventType.tapDisabledByTimeout || type == CGEventType.tapDisabledByUserInput {
      if let current = tap { CGEvent.tapEnable(tap: current.port, enable: true) }
    } else if type == CGEventType.keyDown {
      if let chord = KeyCodes.chord(of: event) { events.append(.input(.key(chord))) }
    } else if type == CGEventType.mouseMoved {
      events.append(.input(.move))
    } else {
      for button in [MouseButton.left, MouseButton.right] {
        let names = ButtonEvents.of(button)
        if type == names.down || type == names.up {
          events.append(.input(.button(button, down: type == names.down, at: point)))
        }
      }
    }
  }
}
