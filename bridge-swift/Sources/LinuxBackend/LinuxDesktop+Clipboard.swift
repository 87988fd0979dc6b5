import BridgeCore
import Foundation

// An X11 clipboard lives in its owner's process. xclip is that owner, so what is put back outlives the bridge. It
// offers one type at a time, so only the first of these that is present is kept.
private let keptTypes = ["UTF8_STRING", "image/png", "text/uri-list", "text/html"]

extension LinuxDesktop {
  public func readClipboard() throws -> [ClipboardItem] {
    guard let targets = try xclip(["-out", "-target", "TARGETS"]) else { return [] }
    let offered = String(decoding: targets, as: UTF8.self).split(separator: "\n").map(String.init)
    guard let type = keptTypes.first(where: offered.contains) ?? offered.first(where: { $0.contains("/") }),
      let data = try xclip(["-out", "-target", type])
    else { return [] }
    return [[type: data]]
  }

  public func writeClipboard(_ items: [ClipboardItem]) throws {
    let server = try x11()
    server.clearClipboard()
    guard let (type, data) = items.first?.first else { return }
    // xclip returns before the server has heard from it.
    guard try xclip(["-in", "-target", type], input: data) != nil,
      Deadline(in: patience).wait(until: server.clipboardHasOwner)
    else { throw BridgeError(.actionRefused, "xclip could not take the clipboard.") }
  }

  private func xclip(_ arguments: [String], input: Data = Data()) throws -> Data? {
    _ = try x11()
    guard let path = Program.path(of: "xclip") else { throw BridgeError.missing(clipboardPermission) }
    return try Program.run(path, ["-selection", "clipboard"] + arguments, input: input, timeout: patience)
  }
}
