import AppKit
import ApplicationServices
import BridgeCore

/// A window as the window server lists it. Accessibility has no public way to ask for the number.
struct ServerWindow {
  var number: Int
  var title: String
  var frame: Box
  var isOnScreen: Bool
  /// Menus, the Dock and the like are on other layers than 0.
  var layer: Int

  /// An app's windows on every Space. Those on screen come first, front to back.
  static func all(of pid: Int32) -> [ServerWindow] {
    let shown = listed(CGWindowListOption.optionOnScreenOnly, of: pid)
    return shown + listed(CGWindowListOption.optionAll, of: pid).filter { !$0.isOnScreen }
  }

  static func listed(_ option: CGWindowListOption, of pid: Int32) -> [ServerWindow] {
    let list = CGWindowListCopyWindowInfo(option, kCGNullWindowID) as? [[String: Any]]
    return (list ?? []).compactMap { (info: [String: Any]) -> ServerWindow? in
      guard (info[kCGWindowOwnerPID as String] as? Int) == Int(pid),
        let number = info[kCGWindowNumber as String] as? Int,
        let bounds = info[kCGWindowBounds as String] as? [String: Double]
      else { return nil }
      let frame = Box(
        x: bounds["X"] ?? 0, y: bounds["Y"] ?? 0, width: bounds["Width"] ?? 0, height: bounds["Height"] ?? 0)
      return ServerWindow(
        number: number, title: (info[kCGWindowName as String] as? String) ?? "", frame: frame,
        isOnScreen: (info[kCGWindowIsOnscreen as String] as? Bool) ?? false,
        layer: (info[kCGWindowLayer as String] as? Int) ?? 0)
    }
  }
}

extension MacDesktop {
  /// `AXWindows` has only those on the current Space. The main and the focused window are given wherever they are.
  func nativeWindows(of app: AXUIElement) throws -> (all: [AXUIElement], isElsewhere: Bool) {
    let values = try app.readAttributes(["AXWindows", "AXMainWindow", "AXFocusedWindow"]) ?? [:]
    let here = values["AXWindows"]?.axElements ?? []
    var all = here
    for window in (values["AXMainWindow"]?.axElements ?? []) + (values["AXFocusedWindow"]?.axElements ?? []) {
      // A sheet can have the focus too, and is a part of its window.
      if !all.contains(window), try window.readAttribute("AXRole")?.text == "AXWindow" { all.append(window) }
    }
    return (all, all.count > here.count)
  }

  /// The window server also lists windows that an app has closed and kept, so it is asked only about an app that is
  /// known to be on another Space.
  public func hasUnreachableWindows(_ pid: Int32) throws -> Bool {
    guard try nativeWindows(of: application(pid)).isElsewhere else { return false }
    let known = try windows(of: pid)
    return ServerWindow.all(of: pid).contains { (window: ServerWindow) -> Bool in
      let isDocumentSized = window.layer == 0 && window.frame.width >= 100 && window.frame.height >= 100
      return isDocumentSized && !known.contains { $0.frame.isClose(to: window.frame) }
    }
  }

  public func windows(of pid: Int32) throws -> [WindowFacts] {
    let app = try application(pid)
    let isHidden = try app.readAttribute("AXHidden")?.flag ?? false
    var all: [WindowFacts] = []
    for native in try nativeWindows(of: app).all {
      guard let values = try native.readAttributes(["AXTitle", "AXMinimized", "AXPosition", "AXSize"]),
        let frame = frameIn(values)
      else { continue }
      all.append(
        WindowFacts(
          element: Element(pid: pid, handle: AnyHashable(native)), title: values["AXTitle"]?.text ?? "", frame: frame,
          minimized: isHidden || values["AXMinimized"]?.flag == true))
    }
    return all
  }

  public func raise(_ window: WindowFacts) throws {
    let native = try axElement(window.element)
    if window.minimized {
      _ = NSRunningApplication(processIdentifier: window.element.pid)?.unhide()
      _ = try native.writeAttribute("AXMinimized", NSNumber(value: false))
    }
    _ = try native.writeAttribute("AXMain", NSNumber(value: true))
    try perform("AXRaise", on: window.element)
  }

  public func setFrame(_ frame: Box, of window: WindowFacts) throws {
    let native = try axElement(window.element)
    var origin = CGPoint(x: frame.x, y: frame.y)
    var size = CGSize(width: frame.width, height: frame.height)
    // The size is cut to fit the screen from where the window is, so it is set both before and after the move.
    _ = try native.writeAttribute("AXSize", AXValueCreate(AXValueType.cgSize, &size))
    _ = try native.writeAttribute("AXPosition", AXValueCreate(AXValueType.cgPoint, &origin))
    _ = try native.writeAttribute("AXSize", AXValueCreate(AXValueType.cgSize, &size))
  }

  public func displays() -> [DisplayFacts] {
    var ids = [CGDirectDisplayID](repeating: 0, count: 32)
    var count: UInt32 = 0
    guard CGGetActiveDisplayList(32, &ids, &count) == CGError.success else { return [] }
    return ids.prefix(Int(count)).map { (id: CGDirectDisplayID) -> DisplayFacts in
      let bounds = CGDisplayBounds(id)
      var scale = 1.0
      if let mode = CGDisplayCopyDisplayMode(id), mode.width > 0 {
        scale = Double(mode.pixelWidth) / Double(mode.width)
      }
      return DisplayFacts(frame: box(bounds), scale: scale, main: id == CGMainDisplayID())
    }
  }

  func box(_ rect: CGRect) -> Box {
    Box(
      x: Double(rect.origin.x), y: Double(rect.origin.y), width: Double(rect.size.width),
      height: Double(rect.size.height))
  }
}
