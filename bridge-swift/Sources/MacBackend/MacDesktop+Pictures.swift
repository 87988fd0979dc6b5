import AppKit
import BridgeCore
import Vision

extension MacDesktop {
  /// Through the system's own command: `CGWindowListCreateImage` is gone in macOS 15, and ScreenCaptureKit can hang
  /// in a process that is not an app.
  public func capture(_ window: WindowFacts) throws -> Capture {
    // Without the grant the command succeeds, with a picture of the wallpaper.
    try require(screenRecording)
    let candidates = ServerWindow.all(of: window.element.pid).filter { $0.frame.isClose(to: window.frame) }
    guard let match = candidates.first(where: { $0.title == window.title }) ?? candidates.first else {
      throw BridgeError(.elementNotReady, "The window server does not list the window.", "Activate the app.")
    }
    let file = FileManager.default.temporaryDirectory.appendingPathComponent("ridealong-\(UUID().uuidString).png")
    defer { try? FileManager.default.removeItem(at: file) }
    let command = Process()
    command.executableURL = URL(fileURLWithPath: "/usr/sbin/screencapture")
    // No sound, no shadow, and this window alone.
    command.arguments = ["-x", "-o", "-t", "png", "-l", String(match.number), file.path]
    command.standardInput = FileHandle.nullDevice
    command.standardOutput = FileHandle.nullDevice
    try command.run()
    guard deadline.wait(until: { !command.isRunning }) else {
      command.terminate()
      throw BridgeError(.appUnresponsive, "screencapture did not finish.")
    }
    guard command.terminationStatus == 0, let data = try? Data(contentsOf: file) else {
      throw BridgeError(.actionRefused, "screencapture could not take the picture.", "The screen may be locked.")
    }
    return Capture(format: Capture.Format.png, data: data, frame: window.frame)
  }

  public func recognizeText(in capture: Capture) throws -> [BridgeCore.RecognizedText] {
    let request = VNRecognizeTextRequest()
    request.recognitionLevel = VNRequestTextRecognitionLevel.accurate
    // Correction turns order numbers and file names into words.
    request.usesLanguageCorrection = false
    // By default text under 1/32 of the picture's height is passed over, which is most of a large window's.
    request.minimumTextHeight = 0
    try VNImageRequestHandler(data: capture.data, options: [:]).perform([request])
    var lines: [BridgeCore.RecognizedText] = []
    for observation in request.results ?? [] {
      guard let best = observation.topCandidates(1).first else { continue }
      // Vision measures from the bottom left.
      var place = box(observation.boundingBox)
      place.y = 1 - place.y - place.height
      lines.append(BridgeCore.RecognizedText(text: best.string, confidence: Double(best.confidence), box: place))
    }
    return lines
  }
}
