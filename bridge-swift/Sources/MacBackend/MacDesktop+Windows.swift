import AppKit
import ApplicationServices
import BridgeCore

/// A window as the window server lists it. Accessibility has no public way to ask for the number.
struct ServerWindow {
  var number: Int
  var title: String
  var frame: Box

  /// An app's windows on screen, front to back.
  static func all(of pid: Int32) -> [ServerWindow] {
    let list = CGWindowListCopyWindowInfo(CGWindowListOption.optionOnScreenOnly, kCGNullWindowID) as? [[String: Any]]
    return (list ?? []).compactMap { (info: [String: Any]) -> ServerWindow? in
      guard (info[kCGWindowOwnerPID as String] as? Int) == Int(pid),
        let number = info[kCGWindowNumber as String] as? Int,
        let bounds = info[kCGWindowBounds as String] as? [String: Double]
      else { return nil }
      let frame = Box(
        x: bounds["X"] ?? 0, y: bounds["Y"] ?? 0, width: bounds["Width"] ?? 0, height: bounds["Height"] ?? 0)
      return ServerWindow(number: number, title: (info[kCGWindowName as String] as? String) ?? "", frame: frame)
    }
  }
}

extension MacDesktop {
  public func windows(of pid: Int32) throws -> [WindowFacts] {
    let app = try application(pid).readAttributes(["AXWindows", "AXHidden"]) ?? [:]
    let isHidden = app["AXHidden"]?.flag ?? false
    var all: [WindowFacts] = []
    for native in app["AXWindows"]?.axElements ?? [] {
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
