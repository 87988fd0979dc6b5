// swift-tools-version: 6.0
import Foundation
import PackageDescription

var targets: [Target] = [.target(name: "BridgeCore")]

#if os(macOS)
  targets += [
    // Swift 5 mode: each SDK adds concurrency annotations, which Swift 6 mode would turn into errors.
    .target(name: "MacBackend", dependencies: ["BridgeCore"], swiftSettings: [.swiftLanguageMode(.v5)]),
    .executableTarget(name: "ridealong-bridge", dependencies: ["BridgeCore", "MacBackend"]),
  ]
#else
  targets += [
    .systemLibrary(name: "CDBus", pkgConfig: "dbus-1", providers: [.apt(["libdbus-1-dev"])]),
    .systemLibrary(name: "CX11", providers: [.apt(["libx11-dev", "libxtst-dev", "libxcomposite-dev"])]),
    .target(name: "LinuxBackend", dependencies: ["BridgeCore", "CDBus", "CX11"]),
    .executableTarget(name: "ridealong-bridge", dependencies: ["BridgeCore", "LinuxBackend"]),
  ]
#endif

// The npm package ships without the tests, and SwiftPM refuses a target that has no folder.
if FileManager.default.fileExists(atPath: Context.packageDirectory + "/Tests") {
  targets.append(.testTarget(name: "BridgeCoreTests", dependencies: ["BridgeCore"]))
}

let package = Package(name: "RidealongBridge", platforms: [.macOS(.v14)], targets: targets)
