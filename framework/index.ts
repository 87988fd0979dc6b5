import './hosts/vitest/matchers.ts'
import './hosts/vitest/lacking.ts'
import './features/screenshots/matchers.ts'

export type { ByRoleOptions, ByTextOptions, FilterOptions } from './core/locators/finder.ts'
export type { Role } from './core/locators/roles.ts'
export type { EmulationOptions, HTTPCredentials, MediaOptions, ProxyOptions } from './core/options/emulation-options.ts'
export type { TimeoutOptions } from './core/options/page-options.ts'
export type { WaitState } from './core/steps/waits.ts'
export type { PageFunction } from './driver/tab/evaluate.ts'
export { devices, type DeviceDescriptor } from './features/emulation/devices.ts'
export type { EmulateMediaOptions } from './features/emulation/emulated.ts'
export type { PdfOptions } from './features/emulation/pdf.ts'
export type { TapOptions, Touchscreen } from './features/emulation/touch.ts'
export type { Actions, SelectValue } from './features/input/actions.ts'
export type { InputFiles } from './features/input/files.ts'
export type { Keyboard } from './features/input/keyboard.ts'
export type { Mouse } from './features/input/mouse.ts'
export type * from './features/input/options.ts'
export type { AriaNode, AriaSnapshotOptions } from './features/reading/aria-snapshot.ts'
export type { ReactHandler } from './features/reading/handlers.ts'
export type { Dismissal, DismissOptions } from './features/reading/overlays.ts'
export type { PauseOptions } from './features/reading/pause.ts'
export type { PageReading } from './features/reading/read.ts'
export {
  readPdf,
  type PdfContents,
  type PdfPage,
  type PdfSource,
  type ReadPdfOptions,
} from './features/reading/read-pdf.ts'
export type { Recon, ReconOptions } from './features/reading/recon.ts'
export type { StableOptions } from './features/reading/stability.ts'
export type { TreeOptions } from './features/reading/tree.ts'
export type {
  MatchScreenshotOptions,
  PageScreenshotOptions,
  ScreenshotOptions,
  ScreenshotOptions as LocatorScreenshotOptions,
} from './features/screenshots/options.ts'
export type { TrafficRequest } from './features/traffic/capture/exchange.ts'
export type { TrafficEvent, TrafficMessage } from './features/traffic/capture/stream-item.ts'
export type { ReplayOptions } from './features/traffic/control/replay-rule.ts'
export type { Overrides } from './features/traffic/control/rule-kinds.ts'
export type { StubAnswer, StubResponse } from './features/traffic/control/stub.ts'
export type { DownloadedFile } from './features/traffic/downloads.ts'
export type { EventMatch, MessageMatch } from './features/traffic/match/item-match.ts'
export type { RequestMatch } from './features/traffic/match/request-match.ts'
export type { QuietOptions } from './features/traffic/waiting.ts'
export type { AppTreeOptions } from './fixtures/mac/app-assertable.ts'
export type {
  AppKeyboard,
  AppMouse,
  ButtonOptions as AppButtonOptions,
  KeyOptions as AppKeyOptions,
} from './fixtures/mac/app-devices.ts'
export type {
  AimOptions,
  AppLocator,
  TextSelection,
  DragOptions as AppDragOptions,
  SelectTextOptions,
  WaitForOptions as AppWaitForOptions,
} from './fixtures/mac/app-locator.ts'
export type { AppWindow } from './fixtures/mac/app-window.ts'
export type { App, MenuItem } from './fixtures/mac/app.ts'
export type { FileMatch, Files, SavedFile } from './fixtures/mac/files.ts'
export type { AppNotification, NotificationMatch, Notifications } from './fixtures/mac/notifications.ts'
export type {
  AppOptions,
  Clipboard,
  LaunchOptions,
  Mac,
  MacPermission,
  RunningApp,
  AttachOptions,
  Display,
  SpotlightOptions,
} from './fixtures/mac/mac.ts'
export type { AppScreenshot, AppScreenshotOptions, TextLine } from './fixtures/mac/picture.ts'
export type { LogEntry, LogQuery } from './fixtures/mac/system-commands.ts'
export type { Net, NetRule } from './fixtures/net/net.ts'
export type {
  Browser,
  BrowserEvents,
  ContextOptions,
  ContextOptions as BrowserContextOptions,
} from './fixtures/page/browser.ts'
export type { Clock, ClockTime } from './fixtures/page/clock.ts'
export type { CDPSession } from './fixtures/page/cdp-session.ts'
export type { ConsoleMessage, SourceLocation, WebError } from './fixtures/page/console.ts'
export type { ContextEvents } from './fixtures/page/context-state.ts'
export type { BrowserContext } from './fixtures/page/context.ts'
export type {
  Coverage,
  CoverageOptions,
  JSCoverageOptions,
  ScriptCoverage,
  SheetCoverage,
} from './fixtures/page/coverage.ts'
export type { Credentials } from './fixtures/page/credentials.ts'
export type { ChromeTracingOptions } from './fixtures/page/profiling.ts'
export type { Passkey } from './shared/protocol/commands/profile.ts'
export type { SecurityDetails } from './shared/protocol/net/wire.ts'
export type { Dialog } from './fixtures/page/dialogs.ts'
export type { Disposable } from './fixtures/page/disposable.ts'
export type { Download } from './fixtures/page/download.ts'
export type { Listener, WaitForEventOptions } from './fixtures/page/emitter.ts'
export type { FileChooser } from './fixtures/page/file-chooser.ts'
export type { ContentOptions, Frame, WaitForNavigationOptions } from './fixtures/page/frame.ts'
export type { FrameSelector } from './fixtures/page/frames.ts'
export type { Binding, Exposed, InitScript } from './fixtures/page/injections.ts'
export type { HighlightOptions } from './fixtures/page/highlight.ts'
export type { HistoryOptions } from './fixtures/page/history.ts'
export type { LocatorHandler, LocatorHandlerOptions } from './fixtures/page/locator-handlers.ts'
export type { RequestSizes, RequestTiming } from './fixtures/page/request-measures.ts'
export type { RemovalOptions } from './fixtures/page/running-calls.ts'
export type { FrameLocator, Locator, WaitForOptions } from './fixtures/page/locator.ts'
export type { GotoOptions, NavigationOptions, WaitUntil } from './fixtures/page/navigation.ts'
export type { PageEvents } from './fixtures/page/page-events.ts'
export type { CloseOptions, Page } from './fixtures/page/page.ts'
export type { Request, Response } from './fixtures/page/request.ts'
export type {
  ContinueOptions,
  FetchedResponse,
  FulfillOptions,
  Route,
  RouteFetchOptions,
} from './fixtures/page/route.ts'
export type { RouteFromHarOptions, RouteHandler, RouteOptions, Wanted } from './fixtures/page/routing.ts'
export type { StorageStateOptions } from './fixtures/page/storage-state.ts'
export type { ScriptTagOptions, TagHandle, TagOptions } from './fixtures/page/tags.ts'
export type { EvaluateOptions, Unboxed } from './driver/tab/arguments.ts'
export type { ElementHandle } from './fixtures/page/element-handle.ts'
export type { HandleOf, JSHandle } from './fixtures/page/js-handle.ts'
export type { StrictOptions } from './fixtures/page/selector-handles.ts'
export type { FunctionResult, WaitForFunctionOptions } from './fixtures/page/wait-for-function.ts'
export type { WebSocket } from './fixtures/page/web-socket.ts'
export type { WebSocketRoute, WebSocketRouteHandler } from './fixtures/page/web-socket-route.ts'
export type { Video } from './fixtures/page/video.ts'
export type { RecordVideoOptions, VideoMode } from './core/options/video-options.ts'
export type { WebStorage } from './fixtures/page/web-storage.ts'
export type { Worker } from './fixtures/page/worker.ts'
export { selectors } from './fixtures/page/selectors.ts'
export { errors } from './fixtures/page/timeout-error.ts'
export type { Cells, Slides } from './fixtures/scene/editing.ts'
export type { Pixels } from './fixtures/scene/pixels.ts'
export { defineSceneProfile, type SceneProfile } from './fixtures/scene/profiles/profile.ts'
export type { SceneLocator } from './fixtures/scene/scene-locator.ts'
export type { Scene } from './fixtures/scene/scene.ts'
export type { APIContextOptions, APIRequestContext } from './fixtures/request/api-request.ts'
export type { APIResponse } from './fixtures/request/api-response.ts'
export type { APIRequestOptions } from './fixtures/request/call-options.ts'
export type { CookieFilter } from './fixtures/request/cookie-store.ts'
export { request, type APIRequest } from './hosts/vitest/api.ts'
export {
  expect,
  mergeExpects,
  type Expect,
  type ExpectMatcherState,
  type ExpectSettings,
  type MatcherReturnType,
} from './hosts/vitest/expect.ts'
export type { PollOptions, ToPassOptions } from './hosts/vitest/retrying.ts'
export type { Fixtures } from './hosts/vitest/fixtures.ts'
export type { RidealongTest } from './hosts/vitest/playwright-types.ts'
export type { TestInfo } from './hosts/vitest/test-info.ts'
export type { WorkerInfo } from './hosts/vitest/worker-info.ts'
export { test, test as default } from './hosts/vitest/test.ts'
export { RidealongError, type ErrorCode } from './shared/errors.ts'
export type { Geolocation } from './shared/protocol/commands/emulation.ts'
export type { Cookie, StorageState, StorageSource } from './shared/protocol/commands/profile.ts'
export type { DrawOperation, SceneCanvas, SceneObject } from './shared/protocol/scene.ts'
export type { Box, Point, Size, Size as ViewportSize } from './shared/tree/node.ts'
export type { UrlMatch } from './shared/url-glob.ts'
export type { Annotation } from '../reporter/model/model.ts'
export type { Attachment } from '../reporter/worker/attachments.ts'
export { mergeTests } from './hosts/vitest/playwright-names.ts'
export type { TestStepInfo, TestStepOptions } from './hosts/vitest/test-step.ts'
export {
  defineConfig,
  type BrowserLaunchOptions,
  type FullConfig,
  type FullProject,
  type PlaywrightTestConfig,
  type PlaywrightTestConfig as Config,
  type Project,
  type Project as PlaywrightTestProject,
  type ReporterDescription,
} from './core/options/playwright-config.ts'
export { chromium, firefox, webkit, type BrowserType } from './hosts/playwright/browser-type.ts'
export type * from './hosts/playwright/type-names.ts'
export type { SnapshotKind } from './core/matchers/snapshot-templates.ts'
