import Foundation

/// A moment on a clock that the user cannot set back.
public struct Deadline: Sendable {
  private let uptime: Double

  public init(in seconds: Double) {
    uptime = ProcessInfo.processInfo.systemUptime + seconds
  }

  /// In seconds; negative once it has passed.
  public var remaining: Double { uptime - ProcessInfo.processInfo.systemUptime }
  public var hasPassed: Bool { remaining <= 0 }

  /// Blocks the whole bridge, so it is only for waits that are normally over in milliseconds.
  public func wait(until condition: () throws -> Bool) rethrows -> Bool {
    while try !condition() {
      if hasPassed { return false }
      Self.pause()
    }
    return true
  }

  static func pause() { Thread.sleep(forTimeInterval: 0.002) }
}
