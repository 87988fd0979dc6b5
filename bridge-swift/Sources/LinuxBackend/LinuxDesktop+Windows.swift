import BridgeCore
import CX11
import Foundation

extension LinuxDesktop {
  public func windows(of pid: Int32) throws -> [WindowFacts] {
    let server = try x11()
    return server.clients(of: pid).compactMap { window in
      server.frame(of: window).map {
        WindowFacts(
          element: Element(pid: pid, handle: window), title: server.title(of: window), frame: $0,
          minimized: !server.isViewable(window))
      }
    }
  }

  /// The tree has the windows of every workspace.
  public func hasUnreachableWindows(_ pid: Int32) -> Bool { false }

  public func raise(_ window: WindowFacts) throws {
    let server = try x11()
    let id = try identifier(window)
    if window.minimized { XMapWindow(server.display, id) }
    server.tellManager("_NET_RESTACK_WINDOW", about: id, [XServer.fromPager, 0, Int(Above)])
  }

  public func setFrame(_ frame: Box, of window: WindowFacts) throws {
    // Static gravity places the window's own area rather than its title bar. Bits 8 to 11 say that all four are given.
    let flags = Int(StaticGravity) | 0xf00 | XServer.fromPager << 12
    let numbers = [frame.x, frame.y, frame.width, frame.height].map { Int($0.rounded()) }
    try x11().tellManager("_NET_MOVERESIZE_WINDOW", about: identifier(window), [flags] + numbers)
  }

  public func displays() -> [DisplayFacts] {
    guard let server = try? x11(), let frame = server.frame(of: server.root) else { return [] }
    return [DisplayFacts(frame: frame, scale: 1, main: true)]
  }

  public func capture(_ window: WindowFacts) throws -> Capture {
    let server = try x11()
    let id = try identifier(window)
    // Only a redirected window has pixels where it is covered. The server asks the app to draw them, which takes it
    // a frame or two after it has read the request. The redirection ends with this connection.
    if server.redirected.insert(id).inserted {
      XCompositeRedirectWindow(server.display, id, CompositeRedirectAutomatic)
      guard server.ping(id, timeout: patience) else { throw BridgeError.appUnresponsive }
      Thread.sleep(forTimeInterval: 0.05)
    }
    guard server.ping(id, timeout: patience) else { throw BridgeError.appUnresponsive }
    let pixmap = XCompositeNameWindowPixmap(server.display, id)
    defer { XFreePixmap(server.display, pixmap) }
    let (width, height) = (UInt32(window.frame.width), UInt32(window.frame.height))
    guard let image = XGetImage(server.display, pixmap, 0, 0, width, height, ~0, ZPixmap) else {
      throw BridgeError.staleElement
    }
    defer { _ = image.pointee.f.destroy_image(image) }
    guard image.pointee.bits_per_pixel == 32, image.pointee.byte_order == LSBFirst else {
      throw BridgeError(.unsupported, "Pictures need a display with 24-bit colour.")
    }
    let data = Data(bytes: image.pointee.data, count: Int(width) * Int(height) * 4)
    return Capture(format: .bgrx, data: data, frame: window.frame)
  }

  public func recognizeText(in capture: Capture) throws -> [RecognizedText] {
    try Tesseract.recognize(capture, timeout: patience)
  }

  func identifier(_ window: WindowFacts) throws -> Window {
    guard let id = window.element.handle.base as? Window else { throw BridgeError.staleElement }
    return id
  }
}
