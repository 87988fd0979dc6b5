import AppKit
import ApplicationServices
import BridgeCore

/// Accessibility for elements and windows, Quartz events for input, and AppKit for apps and the clipboard.
public final class MacDesktop: Backend {
  public let platform = Platform.macos
  public var deadline = Deadline(in: 5)

  let systemWide = AXUIElementCreateSystemWide()
  var observers: [Int32: AXObserver] = [:]
  /// Apps that were told to publish a tree, with the attribute that did it.
  var woken: [Int32: String] = [:]
  /// Filled by callbacks, which run inside `pump`.
  var events: [BackendEvent] = []
  var tap: (port: CFMachPort, source: CFRunLoopSource)?

  public init() {
    // A command-line tool has no connection to the window server until it asks for something.
    _ = CGMainDisplayID()
  }

  public func permissions() -> [Permission] { [accessibility, screenRecording, inputMonitoring] }

  /// System Settings lists a terminal only once it has asked.
  public func requestPermissions() {
    // The key is `kAXTrustedCheckOptionPrompt`, which Swift 6 takes for shared mutable state.
    let prompt: NSDictionary = ["AXTrustedCheckOptionPrompt": true]
    if !accessibility.granted { _ = AXIsProcessTrustedWithOptions(prompt as CFDictionary) }
    if !screenRecording.granted { _ = CGRequestScreenCaptureAccess() }
    if !inputMonitoring.granted { _ = CGRequestListenEventAccess() }
  }

  public func watchNotifications() throws -> NotificationSource {
    let running = NSWorkspace.shared.runningApplications
    guard let center = running.first(where: { $0.bundleIdentifier == "com.apple.notificationcenterui" }) else {
      throw BridgeError(.appNotFound, "Notification Center is not running.", "Some CI images turn it off.")
    }
    return NotificationSource.banners(pid: center.processIdentifier)
  }

  public func pump() -> [BackendEvent] {
    // Bounded, since an animating app never stops sending.
    for _ in 0..<200 {
      if CFRunLoopRunInMode(CFRunLoopMode.defaultMode, 0, true) != CFRunLoopRunResult.handledSource { break }
    }
    let delivered = events
    events = []
    return delivered
  }

  public func close() {
    stopTap()
    limitCalls(to: 0.5)
    for (pid, attribute) in woken {
      _ = AXUIElementSetAttributeValue(AXUIElementCreateApplication(pid), attribute as CFString, NSNumber(value: false))
    }
  }

  /// On the system-wide element the timeout holds for every call of this process.
  func limitCalls(to seconds: Double) {
    _ = AXUIElementSetMessagingTimeout(systemWide, Float(seconds))
  }

  func require(_ permission: Permission) throws {
    if !permission.granted { throw BridgeError.missing(permission) }
  }

  var accessibility: Permission {
    permission("Accessibility", granted: AXIsProcessTrusted(), neededFor: "reading and driving apps")
  }

  var screenRecording: Permission {
    permission(
      "Screen Recording", granted: CGPreflightScreenCaptureAccess(), neededFor: "pictures and text recognition")
  }

  var inputMonitoring: Permission {
    permission("Input Monitoring", granted: CGPreflightListenEventAccess(), neededFor: "ridealong record --app")
  }

  /// macOS holds the app that started the run responsible for its children, so that is where the grant goes.
  private func permission(_ name: String, granted: Bool, neededFor: String) -> Permission {
    let host = ProcessInfo.processInfo.environment["__CFBundleIdentifier"].map { " (\($0))" } ?? ""
    return Permission(
      name: name, granted: granted, neededFor: neededFor,
      remedy: "In System Settings > Privacy & Security > \(name), turn on the terminal or editor that runs the tests"
        + "\(host), then restart it. If it is not listed, run `ridealong doctor --mac` in it.")
  }
}
