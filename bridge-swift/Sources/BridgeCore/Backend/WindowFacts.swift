import Foundation

public struct WindowFacts: Equatable {
  public var element: Element
  public var title: String
  public var frame: Box
  public var minimized: Bool

  public init(element: Element, title: String, frame: Box, minimized: Bool) {
    self.element = element
    self.title = title
    self.frame = frame
    self.minimized = minimized
  }
}

public struct DisplayFacts: Codable, Equatable {
  public var frame: Box
  /// Pixels to a point.
  public var scale: Double
  public var main: Bool

  public init(frame: Box, scale: Double, main: Bool) {
    self.frame = frame
    self.scale = scale
    self.main = main
  }
}

/// A window's pixels, and the part of the desktop that they cover.
public struct Capture: Codable, Equatable {
  public enum Format: String, Codable {
    case png
    /// Rows of blue, green, red and an unused byte, one pixel to a point.
    case bgrx
  }

  public var format: Format
  public var data: Data
  public var frame: Box

  public init(format: Format, data: Data, frame: Box) {
    self.format = format
    self.data = data
    self.frame = frame
  }
}

public struct RecognizedText: Codable, Equatable {
  public var text: String
  public var confidence: Double
  /// From a backend, fractions of the picture from its top left. On the wire, desktop points.
  public var box: Box

  public init(text: String, confidence: Double, box: Box) {
    self.text = text
    self.confidence = confidence
    self.box = box
  }
}
