import BridgeCore
import CX11
import Foundation

extension LinuxDesktop {
  public func apps() throws -> [AppInfo] {
    let server = try x11()
    let pids = Set(server.clients().compactMap(server.process(of:))).union(try bus().roots().keys)
    return pids.filter(isRunning).sorted().compactMap { pid in
      programName(pid).map { AppInfo(id: $0, name: $0, pid: pid) }
    }
  }

  /// The kernel's name for a process is right for scripts too, but cut at 15 bytes. The command line has the rest.
  private func programName(_ pid: Int32) -> String? {
    guard let short = procFile(pid, "comm")?.trimmingCharacters(in: .newlines) else { return nil }
    guard short.utf8.count == 15 else { return short }
    let words = (procFile(pid, "cmdline") ?? "").split(separator: "\0")
    return words.compactMap { $0.split(separator: "/").last }.first { $0.hasPrefix(short) }.map(String.init) ?? short
  }

  private func procFile(_ pid: Int32, _ name: String) -> String? {
    guard let file = FileHandle(forReadingAtPath: "/proc/\(pid)/\(name)"), let data = try? file.readToEnd() else {
      return nil
    }
    return String(decoding: data, as: UTF8.self)
  }

  public func launch(_ id: String, arguments: [String], environment: [String: String]) throws -> Int32 {
    _ = try (x11(), bus())
    guard let path = Program.path(of: id) else {
      throw BridgeError(
        .appNotFound, "There is no program named \"\(id)\" on PATH.", "On Linux an app's id is its program's name.")
    }
    // Qt and Chromium publish a tree only when told to, and only X11 windows can be driven.
    let defaults = ["GDK_BACKEND": "x11", "ACCESSIBILITY_ENABLED": "1", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1"]
    return try Program.spawn(path, arguments, environment: defaults.merging(environment) { _, own in own })
  }

  public func isRunning(_ pid: Int32) -> Bool {
    var status: Int32 = 0
    waitpid(pid, &status, WNOHANG)
    // The state follows the name in brackets. A zombie has ended, though its parent has not yet asked.
    if let state = procFile(pid, "stat")?.split(separator: ")").last, !state.hasPrefix(" Z") { return true }
    roots[pid] = nil
    return false
  }

  public func frontmost() -> Int32? {
    guard let server = try? x11() else { return nil }
    return server.activeWindow().flatMap(server.process(of:))
  }

  public func activate(_ pid: Int32, window wanted: WindowFacts?) throws {
    let server = try x11()
    guard let window = try wanted.map(identifier) ?? server.clients(of: pid).first else { return }
    server.tellManager("_NET_ACTIVE_WINDOW", about: window, [XServer.fromPager])
  }

  public func hide(_ pid: Int32) throws {
    let server = try x11()
    for window in server.clients(of: pid) { server.tellManager("WM_CHANGE_STATE", about: window, [Int(IconicState)]) }
  }

  public func terminate(_ pid: Int32, force: Bool) {
    // A launched app leads a process group, which takes in whatever a wrapper script has started.
    if pid > 1 { kill(-pid, force ? SIGKILL : SIGTERM) }
  }
}
