import XCTest

@testable import BridgeCore

/// What macOS does and no Linux app can show, played by the fake.
final class MacBehaviourTests: XCTestCase {
  private let client = Client()
  private var desktop: FakeDesktop { client.desktop }

  func testAMenuItemIsChosenWithTheAppInFront() {
    desktop.onActivate = { $0.elements["print"]?.enabled = $0.front == 100 }
    XCTAssertEqual(client.call("menu.choose", #""path": ["File", "Print"]"#)["result"], .null)
    XCTAssertEqual(desktop.log, ["AXPress print"])
    XCTAssertEqual(desktop.activations, [100, 200])
    let listed = client.call("menu.list", #""path": ["File"]"#)["result"]?.items.map { $0["enabled"] }
    XCTAssertEqual(listed, [.bool(true), .bool(true)])
    XCTAssertEqual(desktop.front, 200)
  }

  func testTheFocusReturnsWhenAnItemStaysDisabled() {
    XCTAssertEqual(client.call("menu.choose", #""path": ["File", "Print"]"#).errorCode, "ElementNotReady")
    XCTAssertEqual(desktop.activations, [100, 200])
  }

  func testAnAppThatBuildsItsWindowOnlyInFront() {
    (desktop.hasWindow, desktop.launchTakesFocus) = (false, false)
    desktop.onActivate = { $0.hasWindow = true }
    XCTAssertNotNil(client.call("apps.launch", #""id": "com.example.fresh""#, timeout: 10_000)["result"])
    XCTAssertEqual(desktop.activations, [300, 200])
  }

  func testNothingCountsAsHiddenWhileAWindowIsOnAnotherSpace() {
    let hidden = #""query": \#(role("dialog")), "condition": {"is": "state", "state": "visible"}, "negate": true"#
    XCTAssertEqual(client.call("check", hidden)["result"]?["met"], .bool(true))
    desktop.isOnAnotherSpace = true
    XCTAssertEqual(client.call("check", hidden).errorCode, "ElementNotReady")
    XCTAssertEqual(client.names(role("checkbox")), ["Gift"])
  }

  func testTheRolesOfWebContent() {
    let roles = [
      "AXApplicationDialog": "dialog", "AXApplicationAlertDialog": "alertdialog", "AXApplicationAlert": "alert",
      "AXApplicationStatus": "status", "AXTabPanel": "tabpanel", "AXUserInterfaceTooltip": "tooltip",
      "AXLandmarkNavigation": "navigation", "AXLandmarkMain": "main",
    ]
    for (subrole, name) in roles {
      desktop.add(name, "AXGroup", name, to: "window") { $0.subrole = subrole }
      XCTAssertEqual(client.names(role(name)), [name])
    }
    XCTAssertEqual(client.call("read", #""query": \#(role("feed"))"#).errorCode, "Unsupported")
  }

  func testModifiersGoDownAndComeUpAgain() {
    let (before, after) = ModifierStroke.around([.meta, .shift])
    XCTAssertEqual((before + after).map(\.modifier), [.shift, .meta, .meta, .shift])
    XCTAssertEqual((before + after).map(\.held), [[.shift], [.shift, .meta], [.shift], []])
  }

  func testASavePanelGetsItsFolderAndItsName() {
    desktop.add("panel", "AXSheet", to: "window") { $0.identifier = "save-panel" }
    desktop.add("file name", "AXTextField", to: "panel") {
      ($0.identifier, $0.editable) = ("saveAsNameTextField", true)
    }
    desktop.add("ok", "AXButton", to: "panel", actions: ["AXPress"]) { $0.identifier = "OKButton" }
    var folder: String?
    desktop.onOrder = { desktop, order in
      if order == "Shift+ControlOrMeta+g" {
        desktop.add("go", "AXSheet", to: "panel") { $0.identifier = "GoToWindow" }
        desktop.add("path", "AXTextField", to: "go") { ($0.identifier, $0.editable) = ("PathTextField", true) }
      }
      if order == "Enter" { (folder, desktop.elements["go"]) = (desktop.model, nil) }
      if order == "AXPress ok" { desktop.elements["panel"] = nil }
    }
    XCTAssertEqual(client.call("panel.choose", #""path": "/tmp/a b/c.pdf""#)["result"], .null)
    XCTAssertEqual([folder, desktop.model], ["/tmp/a b", "c.pdf"])
    XCTAssertEqual(desktop.activations, [100, 200])
  }

  func testOnlyNewBannersOfAllowedAppsAreGivenAndEachOnce() {
    let client = Client(attached: false)
    func show(_ key: String, from app: String) {
      client.desktop.add(key, "AXGroup", to: "center") {
        ($0.subrole, $0.description) = ("AXNotificationCenterBanner", "\(app), \(key), Done")
      }
      for (part, text) in [("title", key), ("body", "Done")] {
        client.desktop.add(key + part, "AXStaticText", to: key) { ($0.identifier, $0.value) = (part, text) }
      }
    }
    client.desktop.source = .banners(pid: FakeDesktop.center)
    client.desktop.add("center", "AXApplication", to: nil)
    show("Old", from: "Orders")
    client.call("hello", #""version": 2, "allow": ["com.example.orders"]"#)
    XCTAssertEqual(client.call("notifications").errorCode, "AppNotFound")
    client.call("apps.attach", #""id": "com.example.orders""#)
    show("Private", from: "Editor")
    show("New", from: "\u{200E}Orders")
    let expected = JSON(#"[{"app": "com.example.orders", "title": "New", "subtitle": "", "body": "Done"}]"#)
    for _ in 1...2 { XCTAssertEqual(client.call("notifications")["result"], expected) }
  }

  func testNotificationsThatCannotBeWatchedFailOnlyTheirOwnCall() {
    let client = Client(attached: false)
    client.desktop.source = nil
    client.call("hello", #""version": 2, "allow": ["com.example.orders"]"#)
    client.call("apps.attach", #""id": "com.example.orders""#)
    XCTAssertEqual(client.call("notifications").errorCode, "Unsupported")
    XCTAssertEqual(client.names(role("checkbox")), ["Gift"])
  }
}
