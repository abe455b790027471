package dev.tsr.agent.trace.jdk;

/** What a class on the stack says about who is asking. */
enum Role {
  /** The JDK's way to properties and reflection. It asks for nothing itself. */
  CONDUIT,
  /** Reads the files that it is given, but the properties that it asks for are its own. */
  PLUMBING,
  /** A pool of the JDK, which may run a method reference with no frame of its maker. */
  POOL,
  /** Searches and opens the class path. */
  LOADER,
  /** Reflects to make annotations, lambdas and the like work. */
  LINKER,
  /** Calls other agents' transformers, which work for no class further out. */
  INSTRUMENT,
  /** The rest of the JDK, which may cache what it reads. */
  JDK,
  /** The runtime of Groovy, Kotlin or Scala. */
  LANGUAGE,
  PROJECT,
  FRAMEWORK,
  /** JUnit's helpers for reflection, which tests and extensions call too. */
  FRAMEWORK_HELPER,
  /** Builds and caches an application, as Spring does. */
  CONTAINER,
  /** The part of a container that loads files of properties. */
  PARSER,

  /** A library that looks at class files for their declarations alone, as Spring does. */
  SCANNER,
  LIBRARY,
  /** A library whose own files are those of its attaching. */
  MOCK_MAKER,
  BUILD_TOOL,
  /** tsr, other agents and their attaching, and the JDK's search for entropy. */
  HOUSEKEEPING,
  /** The hooks themselves. */
  HOOK
}
