import XCTest

@testable import BridgeCore

extension Client {
  func click(_ x: Double, _ y: Double) {
    desktop.events += [true, false].map { .input(.button(.left, down: $0, at: Position(x: x, y: y))) }
  }

  fileprivate func type(_ text: String) { desktop.events += text.map { .input(.key(Chord(typing: $0))) } }

  /// Each step as its kind and its text or path.
  fileprivate func stop() -> [String] {
    call("record.stop")
    return notices("recorded").map { step in
      ([step["kind"], step["text"]] + (step["path"]?.items ?? [])).compactMap { $0?.string }.joined(separator: " ")
    }
  }
}

final class RecorderTests: XCTestCase {
  func testAClickIsLookedUpInWhatWasThereBeforeIt() {
    let client = Client()
    client.desktop.elements["fileMenu"]?.presence = .shown
    client.desktop.elements["export"]?.frame = Box(x: 0, y: 20, width: 200, height: 120)
    client.call("record.start")
    client.desktop.elements["fileMenu"]?.presence = .undrawn
    client.click(10, 10)
    client.click(140, 130)
    XCTAssertEqual(client.stop(), ["tooFast", "menu File Export…"])
  }

  func testTwoQuickClicksAreADoubleClickExceptOnAButton() {
    let client = Client()
    client.call("record.start")
    for y in [160.0, 160, 130, 130, 100, 100] { client.click(140, y) }
    XCTAssertEqual(client.stop(), ["dblclick", "tooFast", "click", "click", "tooFast", "check", "click"])
  }

  func testTextThatTheAppClearsAtOnceIsKeptAsKeys() {
    let client = Client()
    client.call("record.start")
    client.type("hi\n")
    XCTAssertEqual(client.stop(), ["type hi", "press Enter"])
  }

  func testKeysNearASecureFieldAreNeverRecordedWhereverTheFocusSeemsToBe() {
    let client = Client()
    client.desktop.add("pin", "AXTextField", "PIN", to: "window") { $0.secure = true }
    client.desktop.elements["name"]?.value = ""
    client.desktop.elements["name"]?.focused = true
    client.call("record.start")
    client.type("Bo\thunter2")
    client.desktop.events.append(.input(.key(Chord(.character("q"), modifiers: [.alt]))))
    client.type("\n")
    client.desktop.elements["name"]?.value = "Bo"
    client.desktop.elements["pin"] = nil
    XCTAssertEqual(client.stop(), ["fill Bo", "press Tab", "fillSecret", "press Enter"])
  }

  func testOnAMacTheFocusInASecureFieldStandsForItsUnseenKeys() {
    let client = Client()
    client.desktop.add("pin", "AXTextField", "PIN", to: "window") { ($0.secure, $0.focused) = (true, true) }
    client.call("record.start")
    client.server.tick()
    client.click(140, 130)
    XCTAssertEqual(client.stop(), ["fillSecret", "click"])
  }

  func testKeysAreDroppedWhenTheAppCouldNotBeRead() {
    let client = Client()
    client.call("record.start")
    client.type("hunter2")
    client.desktop.isHung = true
    XCTAssertEqual(client.stop(), [])
  }
}
