import XCTest

@testable import BridgeCore

final class InputTests: XCTestCase {
  func testChords() throws {
    let cases: [(String, Chord)] = [
      ("Enter", Chord(.named(.enter))),
      ("A", Chord(.character("A"))),
      ("Space", Chord(.character(" "))),
      ("+", Chord(.character("+"))),
      ("Control++", Chord(.character("+"), modifiers: [.control])),
      ("Shift+KeyA", Chord(.character("A"), modifiers: [.shift])),
      ("Command+S", Chord(.character("s"), modifiers: [.meta])),
      ("ControlOrMeta+Shift+Digit1", Chord(.character("1"), modifiers: [.meta, .shift])),
    ]
    for (text, chord) in cases {
      XCTAssertEqual(try Chord(parsing: text, platform: .macos), chord, text)
      XCTAssertEqual(try Chord(parsing: chord.text(on: .macos), platform: .macos), chord, text)
    }
    XCTAssertEqual(try Chord(parsing: "ControlOrMeta+a", platform: .linux).modifiers, [.control])
    for text in ["", "hello", "Hyper+a", "Control+"] {
      XCTAssertThrowsError(try Chord(parsing: text, platform: .macos), text)
    }
  }

  func testAnAccessibilityActionComesFirst() {
    let client = Client()
    client.act(role("button", "Save"), #""do": "click""#)
    client.act(role("button", "Save"), #""do": "click", "button": "right""#)
    client.act(#"[{"by": "text", "pattern": {"text": "Teapot"}}]"#, #""do": "click""#)
    XCTAssertEqual(client.desktop.log, ["AXPress save", "AXShowMenu save", "select row"])
    XCTAssertTrue(client.desktop.sent.isEmpty)
  }

  func testTheDevicesAreUsedOnlyWhileTheSpecHasTheAppInFrontAndOnTop() {
    let client = Client()
    func routes() -> [InputRoute?] {
      client.act(role("button", "Save"), #""do": "click", "count": 2"#)
      let pointer = client.desktop.sent.last?.route
      client.call("keys", #""text": "a""#)
      return [pointer, client.desktop.sent.last?.route]
    }
    client.desktop.front = 100
    XCTAssertEqual(routes(), [.process, .process])
    client.call("apps.activate")
    XCTAssertEqual(routes(), [.system, .system])
    client.desktop.pointOwner = 200
    XCTAssertEqual(routes(), [.process, .system])
    client.desktop.front = 200
    XCTAssertEqual(routes(), [.process, .process])
  }

  func testACheckboxThatDoesNotChangeIsClickedOnceAndReported() {
    let client = Client()
    client.desktop.offered["gift"] = []
    XCTAssertEqual(client.act(role("checkbox"), #""do": "setChecked", "checked": true"#).errorCode, "ActionRefused")
    XCTAssertEqual(client.desktop.sent.count, 3)
  }

  func testAbsurdNumbersAreRefused() {
    let client = Client()
    let actions = [
      #""do": "click", "count": -1"#, #""do": "click", "position": {"x": 1e300, "y": 0}"#,
      #""do": "scroll", "delta": {"x": 0, "y": 1e300}"#, #""do": "selectText", "start": 3, "end": 1"#,
    ]
    for action in actions { XCTAssertEqual(client.act(role("textbox"), action).errorCode, "InvalidArgument", action) }
  }
}
