extension Session {
  func startRecording(_ app: AppInfo, _: NoParams) throws -> Outcome {
    endRecording()
    let recorder = try Recorder(app: app, backend: backend) { [send] in send(.notice(method: "recorded", $0)) }
    try backend.watchInput(of: app.pid)
    self.recorder = recorder
    return .finished
  }

  func stopRecording() -> Outcome {
    endRecording()
    return .finished
  }

  func endRecording() {
    guard let recorder else { return }
    recorder.finish()
    self.recorder = nil
    try? backend.watchInput(of: nil)
  }
}
