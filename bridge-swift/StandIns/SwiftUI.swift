// A stand-in for type-checking the fixture app on Linux; see README.md.
@_exported import AppKit

public protocol View {
  associatedtype Body: View
  @ViewBuilder var body: Body { get }
}

extension Never: View {
  public var body: Never { return fatalError() }
}

/// The views that SwiftUI draws itself.
public protocol Primitive: View where Body == Never {}

extension Primitive {
  public var body: Never { return fatalError() }
}

public struct TupleView<Views>: Primitive {}

@resultBuilder
public struct ViewBuilder {
  public static func buildBlock<Content: View>(_ content: Content) -> Content { fatalError() }
  public static func buildBlock<First: View, Second: View>(_ first: First, _ second: Second) -> TupleView<(First, Second)> {
    fatalError()
  }
}

public struct Binding<Value> {}

@propertyWrapper
public struct State<Value> {
  public init(wrappedValue value: Value) { fatalError() }
  public var wrappedValue: Value { get { fatalError() } nonmutating set {} }
  public var projectedValue: Binding<Value> { fatalError() }
}

public struct Text: Primitive {
  public init(_ content: String) { fatalError() }
}

public struct TextField: Primitive {
  public init(_ title: String, text: Binding<String>) { fatalError() }
}

public struct VStack<Content: View>: Primitive {
  public init(@ViewBuilder content: () -> Content) { fatalError() }
}

open class NSHostingView<Content: View>: NSView {
  public init(rootView: Content) { fatalError() }
}
