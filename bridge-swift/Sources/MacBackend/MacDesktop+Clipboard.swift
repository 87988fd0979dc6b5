import AppKit
import BridgeCore

extension MacDesktop {
  public func readClipboard() throws -> [ClipboardItem] {
    var items: [ClipboardItem] = []
    for native in NSPasteboard.general.pasteboardItems ?? [] {
      var item: ClipboardItem = [:]
      for type in native.types { item[type.rawValue] = native.data(forType: type) }
      items.append(item)
    }
    return items
  }

  public func writeClipboard(_ items: [ClipboardItem]) throws {
    var natives: [NSPasteboardItem] = []
    for item in items {
      let native = NSPasteboardItem()
      for (type, data) in item { _ = native.setData(data, forType: NSPasteboard.PasteboardType(rawValue: type)) }
      natives.append(native)
    }
    _ = NSPasteboard.general.clearContents()
    guard natives.isEmpty || NSPasteboard.general.writeObjects(natives) else {
      throw BridgeError(.actionRefused, "The pasteboard did not take the data.")
    }
  }
}
