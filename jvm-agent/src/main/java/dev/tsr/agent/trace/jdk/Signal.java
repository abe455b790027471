package dev.tsr.agent.trace.jdk;

/**
 * What a woven method of the JDK is about to do, or has done. Each names a subject and a detail.
 */
enum Signal {
  // The subject is a path: a String, a File or a Path.
  READ,
  EXISTS,
  SIZE,
  LIST,
  WRITE,
  /** Makes the path, unless it is there. */
  CREATE,
  CREATED,
  DELETE,
  /** The detail is a channel's options, or the mode of a {@code RandomAccessFile}. */
  OPEN,
  /** The detail is the other path, as for the next two. */
  COPY,
  MOVE,
  LINK,
  /** The subject is a {@code JarURLConnection}. */
  JAR_ENTRY,

  /** The subject is the name, and the detail the loader if it may have a path of its own. */
  RESOURCE,
  RESOURCES,
  /** The detail is the name of the module. */
  MODULE_RESOURCE,
  MODULE_SERVICES,
  /** The subject is the base name of a {@code ResourceBundle}. */
  BUNDLE,

  /** The subject is any {@code Hashtable}, and the detail a key. */
  TABLE_LOOKUP,
  TABLE_CHANGE,
  TABLE_WALK,
  PROPERTY,
  PROPERTIES_REPLACED,
  VARIABLE,
  VARIABLES,

  PROCESS,
  CONNECT,
  BOUND,
  LIBRARY,

  // The subject is a class. The detail is a member's name, if one was asked for.
  FIELDS,
  METHODS,
  INHERITED_FIELDS,
  INHERITED_METHODS,
  /** The subject is an instance of the class. */
  BOUND_METHOD,
  RECORD_COMPONENTS,
  ANNOTATIONS,
  /** The subject is null if there is no class of the name that the detail gives. */
  FOR_NAME,
  MISSING,

  /** No news: the hooks may change the result. */
  SECURITY_MANAGER
}
