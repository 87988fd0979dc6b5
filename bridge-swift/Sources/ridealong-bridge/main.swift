import BridgeCore

#if canImport(MacBackend)
  import MacBackend

  serveStandardStreams(backend: MacDesktop())
#else
  import LinuxBackend

  serveStandardStreams(backend: LinuxDesktop())
#endif
