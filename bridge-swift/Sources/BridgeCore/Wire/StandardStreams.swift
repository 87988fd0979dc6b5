import Foundation

private nonisolated(unsafe) var interrupted: sig_atomic_t = 0

/// Serves until the client closes the pipe or a signal arrives, then tidies up. All of it runs on one thread, which
/// takes turns between the pipe and the platform's events.
public func serveStandardStreams(backend: any Backend) {
  signal(SIGPIPE, SIG_IGN)
  // Ctrl-C runs no teardown in the client, so the bridge has to put things back by itself.
  for number in [SIGINT, SIGTERM, SIGHUP] {
    signal(number) { _ in interrupted = 1 }
  }
  let server = Server(backend: backend) { message in
    do { try FileHandle.standardOutput.write(contentsOf: message.line) } catch { interrupted = 1 }
  }
  var unread = Data()
  var chunk = [UInt8](repeating: 0, count: 1 << 16)
  while interrupted == 0 {
    var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
    if poll(&input, 1, server.isBusy ? 4 : 100) > 0 {
      let count = read(STDIN_FILENO, &chunk, 1 << 16)
      if count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN) { break }
      for byte in chunk.prefix(max(count, 0)) {
        guard byte == UInt8(ascii: "\n") else {
          unread.append(byte)
          continue
        }
        if !unread.isEmpty { server.receive(unread) }
        unread = Data()
      }
    }
    server.tick()
  }
  server.close()
}
