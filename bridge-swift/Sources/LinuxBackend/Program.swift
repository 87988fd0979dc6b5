import BridgeCore
import Foundation

/// Starts other programs. Foundation's `Process` will not do: it learns of an exit through a socket that the child
/// inherits, so it never sees a program end that leaves a daemon behind, as xclip does.
enum Program {
  static func path(of name: String) -> String? {
    let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "").split(separator: ":")
    return name.contains("/") ? nil : folders.map { "\($0)/\(name)" }.first { access($0, X_OK) == 0 }
  }

  /// The child gets a session of its own, so that Ctrl-C in the terminal reaches only the bridge, which then ends it.
  static func spawn(
    _ path: String, _ arguments: [String], environment: [String: String] = [:], input: Int32? = nil,
    output: Int32? = nil
  ) throws -> Int32 {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    for (target, source) in [(STDIN_FILENO, input), (STDOUT_FILENO, output), (STDERR_FILENO, nil)] {
      if let source {
        posix_spawn_file_actions_adddup2(&actions, source, target)
      } else {
        posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0)
      }
    }
    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    var signals = sigset_t()
    sigfillset(&signals)
    posix_spawnattr_setsigdefault(&attributes, &signals)
    let setSession: Int32 = 0x80
    posix_spawnattr_setflags(&attributes, Int16(setSession | POSIX_SPAWN_SETSIGDEF))

    let variables = ProcessInfo.processInfo.environment.merging(environment) { _, own in own }
    let argv = ([path] + arguments).map { strdup($0) }
    let envp = variables.map { strdup("\($0)=\($1)") }
    defer { for string in argv + envp { free(string) } }
    var pid: pid_t = 0
    let status = posix_spawn(&pid, path, &actions, &attributes, argv + [nil], envp + [nil])
    guard status == 0 else {
      throw BridgeError(.appNotFound, "\(path) could not be started: \(String(cString: strerror(status))).")
    }
    return pid
  }

  /// What the program printed, or nil when it failed or ran out of time.
  static func run(
    _ path: String, _ arguments: [String], environment: [String: String] = [:], input: Data = Data(), timeout: Double
  ) throws -> Data? {
    let source = try scratchFile()
    let sink = try scratchFile()
    try source.write(contentsOf: input)
    try source.seek(toOffset: 0)
    let pid = try spawn(
      path, arguments, environment: environment, input: source.fileDescriptor, output: sink.fileDescriptor)
    var status: Int32 = 0
    if !Deadline(in: timeout).wait(until: { waitpid(pid, &status, WNOHANG) != 0 }) {
      kill(pid, SIGKILL)
      waitpid(pid, &status, 0)
    }
    try sink.seek(toOffset: 0)
    return status == 0 ? try sink.readToEnd() ?? Data() : nil
  }

  /// A nameless file in memory. Unlike a pipe it cannot fill up, and what was on the clipboard never reaches a disk.
  private static func scratchFile() throws -> FileHandle {
    let name = "/ridealong-\(UUID().uuidString)"
    let descriptor = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0o600)
    guard descriptor >= 0 else { throw POSIXError(POSIXErrorCode(rawValue: errno) ?? .EIO) }
    shm_unlink(name)
    return FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
  }
}
