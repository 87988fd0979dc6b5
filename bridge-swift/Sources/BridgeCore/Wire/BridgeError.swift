/// The cause of a failure and its remedy. The client adds the first line, which says what the spec was doing.
public struct BridgeError: Error, Equatable {
  /// A subset of `ErrorCode` in framework/shared/errors.ts.
  public enum Code: String, Codable, CaseIterable, Sendable {
    case actionRefused = "ActionRefused"
    case ambiguousLocator = "AmbiguousLocator"
    case appNotAllowed = "AppNotAllowed"
    case appNotFound = "AppNotFound"
    case appNotOwned = "AppNotOwned"
    case appQuit = "AppQuit"
    case appUnresponsive = "AppUnresponsive"
    case badMessage = "BadMessage"
    case elementCovered = "ElementCovered"
    case elementNotFound = "ElementNotFound"
    case elementNotReady = "ElementNotReady"
    case internalError = "Internal"
    case invalidArgument = "InvalidArgument"
    case notFrontmost = "NotFrontmost"
    case permissionMissing = "PermissionMissing"
    case staleElement = "StaleElement"
    case unsupported = "Unsupported"
    case versionMismatch = "VersionMismatch"
    case wrongElement = "WrongElement"
  }

  public let code: Code
  public let message: String
  /// Whether waiting may cure it. A step tries again until its deadline, and only then reports such an error.
  private(set) var isTransient = false

  public init(_ code: Code, _ lines: String...) {
    self.code = code
    message = lines.filter { !$0.isEmpty }.joined(separator: "\n")
  }

  var transient: BridgeError {
    var copy = self
    copy.isTransient = true
    return copy
  }

  public static let appUnresponsive = BridgeError(
    .appUnresponsive, "The app does not answer.", "It is hung or busy. If it is only slow, raise the timeout.")
  public static let staleElement = BridgeError(
    .staleElement, "The element no longer exists.", "Use a locator, which finds the element anew at each step.")
  public static let noWindow = BridgeError(.elementNotFound, "The app has no window there.")

  public static func missing(_ permission: Permission) -> BridgeError {
    BridgeError(
      .permissionMissing, "\(permission.name) is missing. It is needed for \(permission.neededFor).", permission.remedy)
  }
}
