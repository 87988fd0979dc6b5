extension Session {
  struct WindowParams: Decodable {
    var window: String
  }

  struct PlaceParams: Decodable {
    var window: String
    var x: Double?
    var y: Double?
    var width: Double?
    var height: Double?
  }

  /// With neither, the app's front window.
  struct CaptureParams: Decodable {
    var window: String?
    var query: Query?
  }

  private struct WindowReport: Encodable {
    var ref: String
    var title: String
    var frame: Box
    var minimized: Bool
  }

  private struct Placement: Encodable {
    var frame: Box
    var clamped: Bool
  }

  private struct Picture: Encodable {
    var capture: Capture
    /// The element's part of it, in desktop points.
    var clip: Box
  }

  /// Seconds for which a frame that is not the one asked for must hold still before it counts as the final one.
  private static let frameSettling = 0.3

  func listWindows(_ app: AppInfo, _: NoParams) throws -> Outcome {
    .done(
      try backend.windows(of: app.pid).map {
        WindowReport(ref: refs.ref(for: $0.element), title: $0.title, frame: $0.frame, minimized: $0.minimized)
      })
  }

  func raiseWindow(_ app: AppInfo, _ params: WindowParams) throws -> Outcome {
    focus.watch(app.pid)
    try backend.raise(window(params.window, of: app))
    return .then { [self] in
      let raised = try window(params.window, of: app)
      guard !raised.minimized, try backend.windows(of: app.pid).first?.element == raised.element else {
        throw BridgeError(.actionRefused, "Another of the app's windows stays in front of it.").transient
      }
      return conclude(app)
    }
  }

  func placeWindow(_ app: AppInfo, _ params: PlaceParams) throws -> Outcome {
    let before = try window(params.window, of: app)
    let wanted = Box(
      x: params.x ?? before.frame.x, y: params.y ?? before.frame.y, width: params.width ?? before.frame.width,
      height: params.height ?? before.frame.height)
    guard !wanted.isEmpty, [wanted.x, wanted.y, wanted.width, wanted.height].allSatisfy({ abs($0) < 32_000 }) else {
      throw BridgeError(.invalidArgument, "A size must be above 0, and every number within 32,000 points of 0.")
    }
    try backend.setFrame(wanted, of: before)
    var last = before.frame
    var still = Deadline(in: Self.frameSettling)
    return .then { [self] in
      try backend.drainInput(of: app.pid)
      let frame = try window(params.window, of: app).frame
      if frame != last { (last, still) = (frame, Deadline(in: Self.frameSettling)) }
      let placement = Placement(frame: frame, clamped: !frame.isClose(to: wanted))
      return !placement.clamped || still.hasPassed ? .done(placement) : .waiting(placement)
    }
  }

  func capture(_ app: AppInfo, _ params: CaptureParams) throws -> Outcome { .done(try picture(app, params)) }

  func recognizeText(_ app: AppInfo, _ params: CaptureParams) throws -> Outcome {
    let picture = try picture(app, params)
    let frame = picture.capture.frame
    var lines = try backend.recognizeText(in: picture.capture)
    for index in lines.indices {
      let part = lines[index].box
      lines[index].box = Box(
        x: frame.x + part.x * frame.width, y: frame.y + part.y * frame.height, width: part.width * frame.width,
        height: part.height * frame.height)
    }
    return .done(lines.filter { picture.clip.contains($0.box.center) })
  }

  private func picture(_ app: AppInfo, _ params: CaptureParams) throws -> Picture {
    var candidates = try params.window.map { [try window($0, of: app)] } ?? backend.windows(of: app.pid)
    var clip: Box?
    if let query = params.query, !query.isEmpty {
      let node = try search(app, query, frames: true).one()
      _ = try Hands(backend: backend, devices: devices, focus: focus, app: app).point(on: node, at: nil)
      let area = node.visibleArea ?? Box(x: 0, y: 0, width: 0, height: 0)
      candidates = candidates.filter { $0.frame.contains(area.center) }
      // A dialog may lie over the element, and it is the element's own window that is wanted.
      if let own = candidates.first(where: { $0.title == node.window?.facts.title }) { candidates = [own] }
      clip = area
    }
    guard let window = candidates.first(where: { !$0.minimized }) else {
      throw BridgeError(.elementNotReady, "It has no window on screen.", "Raise the window or activate the app.")
        .transient
    }
    let capture = try backend.capture(window)
    return Picture(capture: capture, clip: (clip ?? capture.frame).intersection(capture.frame))
  }

  func window(_ ref: String, of app: AppInfo) throws -> WindowFacts {
    guard let window = try backend.windows(of: app.pid).first(where: { $0.element == refs.element(for: ref) }) else {
      throw BridgeError(.staleElement, "The window has closed.", "Call app.windows() again.")
    }
    return window
  }
}
