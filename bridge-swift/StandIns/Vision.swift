// A stand-in for type-checking on Linux; see README.md.
@_exported import CoreGraphics

public typealias VNConfidence = Float

public enum VNRequestTextRecognitionLevel: Int { case accurate, fast }

public struct VNImageOption: Hashable {}

open class VNRequest: NSObject {}

open class VNRecognizeTextRequest: VNRequest {
  open var minimumTextHeight: Float = 0
  open var recognitionLevel = VNRequestTextRecognitionLevel.accurate
  open var usesLanguageCorrection = true
  open var results: [VNRecognizedTextObservation]? { fatalError() }
}

open class VNRecognizedTextObservation: NSObject {
  open var boundingBox: CGRect { fatalError() }
  open func topCandidates(_ maxCandidateCount: Int) -> [VNRecognizedText] { fatalError() }
}

open class VNRecognizedText: NSObject {
  open var string: String { fatalError() }
  open var confidence: VNConfidence { fatalError() }
}

open class VNImageRequestHandler: NSObject {
  public init(data imageData: Data, options: [VNImageOption: Any] = [:]) { fatalError() }
  open func perform(_ requests: [VNRequest]) throws {}
}
