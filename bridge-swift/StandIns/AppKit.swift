// A stand-in for type-checking on Linux; see README.md. What only the fixture app needs is in AppKit+Views.swift.
@_exported import ApplicationServices

open class NSRunningApplication: NSObject {
  public init?(processIdentifier pid: pid_t) { fatalError() }
  open var activationPolicy: NSApplication.ActivationPolicy { fatalError() }
  open var bundleIdentifier: String? { fatalError() }
  open var bundleURL: URL? { fatalError() }
  open var localizedName: String? { fatalError() }
  open var processIdentifier: pid_t { fatalError() }
  open func activate(options: NSApplication.ActivationOptions = []) -> Bool { fatalError() }
  open func hide() -> Bool { fatalError() }
  open func unhide() -> Bool { fatalError() }
  open func terminate() -> Bool { fatalError() }
}

open class NSApplication: NSObject {
  public enum ActivationPolicy: Int { case regular, accessory, prohibited }

  public struct ActivationOptions: OptionSet {
    public let rawValue: UInt
    public init(rawValue: UInt) { fatalError() }
  }

  public struct ModalResponse: Equatable {
    public static var OK: ModalResponse { fatalError() }
  }

  open class var shared: NSApplication { fatalError() }
  open var keyWindow: NSWindow? { fatalError() }
  open var mainMenu: NSMenu?
  open func setActivationPolicy(_ activationPolicy: ActivationPolicy) -> Bool { fatalError() }
  open func run() {}
}

open class NSWorkspace: NSObject {
  open class OpenConfiguration: NSObject {
    open var activates = true
    open var addsToRecentItems = true
    open var createsNewApplicationInstance = false
    open var arguments: [String] = []
    open var environment: [String: String] = [:]
  }

  open class var shared: NSWorkspace { fatalError() }
  open var frontmostApplication: NSRunningApplication? { fatalError() }
  open var runningApplications: [NSRunningApplication] { fatalError() }
  open func urlForApplication(withBundleIdentifier bundleIdentifier: String) -> URL? { fatalError() }
  open func openApplication(
    at applicationURL: URL, configuration: OpenConfiguration,
    completionHandler: (@Sendable (NSRunningApplication?, (any Error)?) -> Void)? = nil
  ) {}
}

public protocol NSPasteboardWriting {}

open class NSPasteboard: NSObject {
  public struct PasteboardType: Hashable, RawRepresentable {
    public let rawValue: String
    public init(rawValue: String) { fatalError() }
  }

  open class var general: NSPasteboard { fatalError() }
  open var pasteboardItems: [NSPasteboardItem]? { fatalError() }
  open func clearContents() -> Int { fatalError() }
  open func writeObjects(_ objects: [any NSPasteboardWriting]) -> Bool { fatalError() }
}

open class NSPasteboardItem: NSObject, NSPasteboardWriting {
  open var types: [NSPasteboard.PasteboardType] { fatalError() }
  open func data(forType type: NSPasteboard.PasteboardType) -> Data? { fatalError() }
  open func setData(_ data: Data, forType type: NSPasteboard.PasteboardType) -> Bool { fatalError() }
}
