import Foundation

extension Session {
  struct ClipboardParams: Decodable {
    var text: String
  }

  /// Call before anything that could make an app copy. A clipboard that cannot be read must not stop the action.
  func noteClipboard() {
    if clipboardAtStart == nil { clipboardAtStart = (try? backend.readClipboard()) ?? [] }
  }

  /// From now on the clipboard is put back at the end. Until then, a change to it is taken for the person's own.
  func borrowClipboard() {
    noteClipboard()
    if holdings.clipboard == nil { holdings.clipboard = clipboardAtStart }
  }

  func readClipboard() throws -> Outcome {
    let items = try backend.readClipboard()
    borrowClipboard()
    // How password managers mark what they copy: https://nspasteboard.org
    guard !items.contains(where: { $0["org.nspasteboard.ConcealedType"] != nil }) else {
      throw BridgeError(.appNotAllowed, "The clipboard holds a password manager's secret.", "Write to it first.")
    }
    let text = items.compactMap { $0[backend.platform.textType] }.first ?? Data()
    return .done(String(decoding: text, as: UTF8.self))
  }

  func writeClipboard(_ params: ClipboardParams) throws -> Outcome {
    borrowClipboard()
    try backend.writeClipboard(params.text.isEmpty ? [] : [[backend.platform.textType: Data(params.text.utf8)]])
    return .finished
  }
}
