import Foundation

extension Session {
  struct FileParams: Decodable {
    /// Absolute.
    var path: String
  }

  /// Answers the Open or Save panel that the app shows. A panel takes keys only while its app is in front.
  func chooseFile(_ app: AppInfo, _ params: FileParams) throws -> Outcome {
    guard params.path.hasPrefix("/"), !params.path.contains(where: { $0.isNewline || $0 == "\0" }) else {
      throw BridgeError(.invalidArgument, "The path must be absolute, and on one line.")
    }
    let panel = FilePanel(hands: Hands(backend: backend, devices: devices, focus: focus, app: app))
    guard try panel.find() != nil else {
      throw BridgeError(.elementNotFound, "\(app.id) shows no Open or Save panel.").transient
    }
    prepare(app)
    try focus.borrow(for: app) { try panel.choose(params.path) }
    return conclude(app)
  }
}
