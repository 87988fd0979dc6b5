import AppKit
import ApplicationServices
import BridgeCore

/// Carries the answer from Launch Services' queue. The semaphore orders the two threads' access.
private final class LaunchAnswer: @unchecked Sendable {
  let arrived = DispatchSemaphore(value: 0)
  var pid: Int32?
  var problem = "no reason was given"
}

extension MacDesktop {
  public func apps() throws -> [AppInfo] {
    NSWorkspace.shared.runningApplications.compactMap { (app: NSRunningApplication) -> AppInfo? in
      guard app.activationPolicy != NSApplication.ActivationPolicy.prohibited, let id = app.bundleIdentifier,
        isRunning(app.processIdentifier)
      else { return nil }
      return AppInfo(id: id, name: app.localizedName ?? id, pid: app.processIdentifier)
    }
  }

  public func launch(_ id: String, arguments: [String], environment: [String: String]) throws -> Int32 {
    try require(accessibility)
    guard let url = NSWorkspace.shared.urlForApplication(withBundleIdentifier: id) else {
      throw BridgeError(
        .appNotFound, "No installed app has the bundle identifier \"\(id)\".",
        "Find it with: osascript -e 'id of app \"Name\"'. An app that was just built must be opened once.")
    }
    let configuration = NSWorkspace.OpenConfiguration()
    configuration.activates = false
    configuration.addsToRecentItems = false
    configuration.createsNewApplicationInstance = true
    configuration.arguments = arguments
    configuration.environment = environment

    let answer = LaunchAnswer()
    NSWorkspace.shared.openApplication(at: url, configuration: configuration) { app, error in
      answer.pid = app?.processIdentifier
      if let error = error { answer.problem = error.localizedDescription }
      answer.arrived.signal()
    }
    let answered = deadline.wait {
      _ = CFRunLoopRunInMode(CFRunLoopMode.defaultMode, 0, true)
      return answer.arrived.wait(timeout: DispatchTime.now()) == DispatchTimeoutResult.success
    }
    guard answered else { throw BridgeError.appUnresponsive }
    guard let pid = answer.pid, pid > 0 else {
      throw BridgeError(.appNotFound, "\(id) could not be started: \(answer.problem)")
    }
    return pid
  }

  public func isRunning(_ pid: Int32) -> Bool {
    pid > 0 && (kill(pid, 0) == 0 || errno == EPERM)
  }

  public func frontmost() -> Int32? {
    // NSWorkspace's answer lags. Accessibility's does not, but there is none for an app that is hung.
    limitCalls(to: 0.25)
    let focused = (try? systemWide.readAttribute("AXFocusedApplication"))?.axElements.first?.owningProcess
    return focused ?? NSWorkspace.shared.frontmostApplication?.processIdentifier
  }

  public func activate(_ pid: Int32, window: WindowFacts?) throws {
    if let window = window { try raise(window) }
    let app = NSRunningApplication(processIdentifier: pid)
    _ = app?.unhide()
    // Since macOS 14 an app in the background cannot hand the focus on, but an accessibility client still can.
    if try application(pid).writeAttribute("AXFrontmost", NSNumber(value: true)) { return }
    _ = app?.activate(options: [])
  }

  public func hide(_ pid: Int32) throws {
    _ = NSRunningApplication(processIdentifier: pid)?.hide()
  }

  public func terminate(_ pid: Int32, force: Bool) {
    guard pid > 0 else { return }
    if force {
      _ = kill(pid, SIGKILL)
    } else {
      _ = NSRunningApplication(processIdentifier: pid)?.terminate()
    }
  }
}
