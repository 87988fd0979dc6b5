import Foundation
import XCTest

@testable import BridgeCore

final class ServerTests: XCTestCase {
  private let click = #""do": "click""#

  func testMalformedLinesAreAnsweredAndTheNextCallWorks() {
    let client = Client()
    let lines = [
      "{", "[]", "null", "\u{0}", #"{"id": 90}"#, #"{"id": 91, "method": "nope"}"#, #"{"id": 92, "method": "act"}"#,
      #"{"id": 93, "method": "read", "params": {"pid": 100, "query": [{"by": "role"}]}}"#,
      #"{"id": 94, "method": "read", "params": {"pid": 1e30, "query": []}}"#,
      #"{"id": 95, "method": "hello", "params": {"version": 2, "allow": ["*"]}}"#,
    ]
    for line in lines {
      client.server.receive(Data(line.utf8))
      XCTAssertEqual(client.lines.last?.errorCode, "BadMessage", line)
    }
    XCTAssertNotNil(client.answer(to: 92))
    XCTAssertEqual(client.names(role("checkbox")), ["Gift"])
  }

  func testNothingWorksBeforeAHelloOfTheRightVersion() {
    let client = Client(attached: false)
    XCTAssertEqual(client.call("hello", #""version": 0, "allow": ["*"]"#).errorCode, "VersionMismatch")
    XCTAssertEqual(client.call("apps.list").errorCode, "BadMessage")
  }

  func testAWaitingCallHoldsUpNoOtherAndActsOnceWhenItCan() {
    let client = Client()
    client.desktop.elements["save"]?.enabled = false
    let waiting = client.start(
      "act", params: #"{"pid": 100, "query": \#(role("button", "Save")), "action": {\#(click)}}"#)
    XCTAssertEqual(client.names(role("checkbox")), ["Gift"])
    XCTAssertNil(client.answer(to: waiting))

    client.desktop.elements["save"]?.enabled = true
    client.desktop.events = [.changed(pid: 100)]
    XCTAssertEqual(client.finish(waiting)["result"], .null)
    XCTAssertEqual(client.desktop.log, ["AXPress save"])
  }

  func testAHungAppAndAnAppThatQuit() {
    let client = Client()
    client.desktop.isHung = true
    XCTAssertEqual(client.act(role("button", "Save"), click).errorCode, "AppUnresponsive")
    client.desktop.isHung = false
    let waiting = client.start("read", params: #"{"pid": 100, "one": true, "query": \#(role("dialog"))}"#)
    client.desktop.running = []
    XCTAssertEqual(client.finish(waiting).errorCode, "AppQuit")
  }

  func testClosingQuitsOnlyWhatWasLaunchedAndForcesItIfNeedBe() {
    let client = Client()
    client.call("apps.launch", #""id": "com.example.fresh""#, timeout: 5000)
    client.desktop.ignoresPoliteQuit = true
    client.server.close()
    XCTAssertEqual(client.desktop.log, ["quit 300", "kill 300"])
  }

  func testALaunchThatTakesTheFocusGivesItBack() {
    let client = Client()
    client.call("apps.launch", #""id": "com.example.fresh""#, timeout: 5000)
    XCTAssertEqual(client.desktop.front, FakeDesktop.editor.pid)
  }

  func testClosingReturnsTheFocusAndLetsGoOfTheButton() {
    let client = Client()
    client.call("apps.activate")
    client.call("pointer", #""steps": [{"do": "move", "to": {"x": 120, "y": 70}}, {"do": "down"}]"#)
    client.server.close()
    XCTAssertEqual(client.desktop.front, FakeDesktop.editor.pid)
    XCTAssertEqual(
      client.desktop.sent.last?.event, .button(.left, down: false, at: Position(x: 120, y: 70), count: 1, modifiers: [])
    )
  }

  func testAnHeirUndoesWhatACrashLeftButSparesAReusedProcessID() {
    let client = Client(attached: false)
    let launched =
      #"[{"id": "com.example.orders", "name": "Orders", "pid": 100}, {"id": "x", "name": "x", "pid": 200}]"#
    client.call("hello", #""version": 2, "allow": [], "inherit": {"launched": \#(launched), "clipboard": []}"#)
    client.server.close()
    XCTAssertEqual(client.desktop.running, [FakeDesktop.editor])
    XCTAssertEqual(client.desktop.clipboard, [])
  }

  func testTheClipboardIsPutBackInEveryType() {
    let client = Client()
    let before = [["public.png": Data([1]), "public.tiff": Data([2])], ["public.file-url": Data([3])]]
    client.desktop.clipboard = before
    client.call("keys", #""chord": "ControlOrMeta+c""#)
    client.desktop.clipboard = []
    client.server.close()
    XCTAssertEqual(client.desktop.clipboard, before)
  }

  func testWhatThePersonCopiesDuringATestThatIgnoresTheClipboardStays() {
    let client = Client()
    client.act(role("button", "Save"), click)
    client.desktop.clipboard = [["public.png": Data([1])]]
    client.server.close()
    XCTAssertEqual(client.desktop.clipboard, [["public.png": Data([1])]])
  }

  func testAPasswordManagersCopyIsNotRead() {
    let client = Client()
    client.desktop.clipboard[0]["org.nspasteboard.ConcealedType"] = Data()
    XCTAssertEqual(client.call("clipboard.read").errorCode, "AppNotAllowed")
  }
}
