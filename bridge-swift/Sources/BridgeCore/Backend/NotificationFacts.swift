/// How a platform's notifications can be seen.
public enum NotificationSource: Equatable {
  /// `pump` reports each one.
  case events
  /// As banners in the tree of this process.
  case banners(pid: Int32)
}

public struct NotificationFacts: Equatable {
  /// The process that sent it, if that is still known.
  public var pid: Int32?
  /// What it says of its own origin.
  public var senderNames: [String]
  public var title: String
  public var subtitle = ""
  public var body: String

  public init(pid: Int32?, senderNames: [String], title: String, body: String) {
    self.pid = pid
    self.senderNames = senderNames
    self.title = title
    self.body = body
  }
}
