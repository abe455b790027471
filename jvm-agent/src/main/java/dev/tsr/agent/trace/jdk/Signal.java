package dev.tsr.agent.trace.jdk;

/**
 * What a woven method is about to do, or has done. Each names a subject, and some a detail and a
 * context.
 */
enum Signal {
  // The subject is a path: a String, a File or a Path. The context is the open folder, if any, that
  // it is relative to.
  READ(Topic.FILES),
  EXISTS(Topic.FILES),
  LIST(Topic.FILES),
  LINKS(Topic.FILES),
  /** The detail is the array of the modes that are asked for. */
  ACCESS(Topic.FILES),
  /** The detail says whether it appends. */
  WRITE(Topic.FILES),
  /** Changes it, but keeps its content. */
  TOUCH(Topic.FILES),
  /** Makes the path, unless it is there. */
  CREATE(Topic.FILES),
  CREATED(Topic.FILES),
  DELETE(Topic.FILES),
  /** The detail is a channel's options, or the mode of a {@code RandomAccessFile}. */
  OPEN(Topic.FILES),
  /** The detail is the other path, as for the next two. */
  COPY(Topic.FILES),
  MOVE(Topic.FILES),
  LINK(Topic.FILES),
  /** Native code reads and writes the file, which may be given as a URI. */
  DATABASE(Topic.FILES),
  /** The subject stands for the path in the detail from now on: attributes, or an open folder. */
  HANDLE(Topic.FILES),
  // The subject is a path, or such a handle.
  SIZE(Topic.FILES),
  TIME(Topic.FILES),
  PERMISSIONS(Topic.FILES),
  OWNER(Topic.FILES),
  /** The subject is a {@code ZipFile}, and the detail its file. */
  ZIP_OPENED(Topic.FILES),
  ZIP_USED(Topic.FILES),

  /** The subject is the name, and the detail the loader if it may have a path of its own. */
  RESOURCE(Topic.RESOURCES),
  RESOURCES(Topic.RESOURCES),
  FIND_CLASS(Topic.RESOURCES),
  /** The detail is the name of the module. */
  MODULE_RESOURCE(Topic.RESOURCES),
  MODULE_SERVICES(Topic.RESOURCES),
  /** The subject is the base name of a {@code ResourceBundle}. */
  BUNDLE(Topic.RESOURCES),
  /** The subject is a {@code JarURLConnection}. */
  JAR_URL(Topic.RESOURCES),
  /** The subject is the jar behind a URL, and the detail the name of an entry. */
  JAR_ENTRY(Topic.RESOURCES),
  JAR_LISTED(Topic.RESOURCES),

  /** The subject is a {@code Package}. */
  MANIFEST(Topic.RESOURCES),

  /** The subject is any {@code Hashtable}, and the detail a key. */
  TABLE_LOOKUP(Topic.SETTINGS),
  TABLE_WALK(Topic.SETTINGS),
  PROPERTY(Topic.SETTINGS),
  /** The subject is a name, and the detail its new value. */
  PROPERTY_SET(Topic.SETTINGS),
  PROPERTIES_REPLACED(Topic.SETTINGS),
  VARIABLE(Topic.SETTINGS),
  VARIABLES(Topic.SETTINGS),
  /** The subject is the map that {@code System.getenv()} returns. */
  VARIABLES_GIVEN(Topic.SETTINGS),
  /** A framework looks in its copy of both for what the subject's {@code toString()} names. */
  RELAXED(Topic.SETTINGS),
  RELAXED_BEGINNING(Topic.SETTINGS),

  PROCESS(Topic.OUTSIDE),
  /** The subject is an address. The detail is a native socket, whose later uses then count. */
  CONNECT(Topic.OUTSIDE),
  /** The subject is the address to which this thread goes on connecting. */
  FINISH_CONNECT(Topic.OUTSIDE),
  /** The subject is the exception's message. */
  REFUSED(Topic.OUTSIDE),
  /** The subject is the other end's port or address, or a native socket. */
  USE(Topic.OUTSIDE),
  /** The subject is a server. Of a native one, the detail is the address that it asked for. */
  BOUND(Topic.OUTSIDE),
  /** The subject is the new socket or channel; or a descriptor, and the detail a native server. */
  ACCEPTED(Topic.OUTSIDE),
  DATAGRAMS_BOUND(Topic.OUTSIDE),
  /** The subject is the other end's address, or a packet and the detail its socket. */
  DATAGRAM(Topic.OUTSIDE),
  /** The subject is a name or an address. */
  LOOKUP(Topic.OUTSIDE),
  LIBRARY(Topic.OUTSIDE),
  LIBRARY_LOADED(Topic.OUTSIDE),
  FOREIGN_FUNCTION(Topic.OUTSIDE),
  /** The subject is an object of a library that calls native code. */
  NATIVE_CALL(Topic.OUTSIDE),

  // The subject is a class. The detail is a member's name, if one was asked for.
  FIELDS(Topic.CLASSES),
  METHODS(Topic.CLASSES),
  CONSTRUCTORS(Topic.CLASSES),
  INHERITED_FIELDS(Topic.CLASSES),
  INHERITED_METHODS(Topic.CLASSES),
  /** The subject is an instance of the class. */
  BOUND_METHOD(Topic.CLASSES),
  /** A container looks in the subject, a class, for a method that a setting names. */
  METHOD_BY_NAME(Topic.CLASSES),
  RECORD_COMPONENTS(Topic.CLASSES),
  ANNOTATIONS(Topic.CLASSES),
  /** The subject is null if there is no class of the name that the detail gives. */
  FOR_NAME(Topic.CLASSES),
  LOAD_CLASS(Topic.CLASSES),
  MISSING(Topic.CLASSES),

  /** The subject is a pattern of Spring's, such as {@code classpath*:*.xml}. */
  SCAN(Topic.SCANS),
  /** The subject is a scanner, the detail the list of its filters, and the context its pattern. */
  FILTERED_SCAN(Topic.SCANS),

  /** The subject is a class, whose methods a container reads from its cache. */
  CACHED_METHODS(Topic.SERVED),

  /** The subject is a container's proxy, and the detail the method that is called. */
  PROXY_CALLED(Topic.SERVED),

  /** The subject is the path, if it is a string. */
  REQUEST(Topic.SERVED),
  ENDPOINTS_LISTED(Topic.SERVED),

  /** It has no subject: this thread is entering a library's method. */
  LIBRARY_ENTERED(Topic.CALLS),

  /** The subject is a JDBC driver. */
  DRIVER_REGISTERED(Topic.DRIVERS),
  DRIVERS_LISTED(Topic.DRIVERS),
  /** The subject is the URL that each driver is about to be offered. */
  DRIVERS_POLLED(Topic.DRIVERS),
  /** The subject is a connection, and the detail that URL. */
  DRIVER_ANSWERED(Topic.DRIVERS),
  /** The same two, where each driver is only asked whether it would take the URL. */
  DRIVER_SOUGHT(Topic.DRIVERS),
  DRIVER_FOUND(Topic.DRIVERS),

  /** The subject is a server or its socket, and the same object when it stops. */
  SERVER_STARTED(Topic.SERVERS),
  SERVER_STOPPED(Topic.SERVERS),
  /** The subject is a server that keeps its state from one start to the next. */
  SERVER_MADE(Topic.SERVERS),

  /** No news: the hooks may change the result. */
  SECURITY_MANAGER(null);

  /** Which {@link Watcher} hears it. */
  enum Topic {
    FILES,
    RESOURCES,
    SETTINGS,
    OUTSIDE,
    CLASSES,
    SERVED,
    CALLS,
    DRIVERS,
    SCANS,
    SERVERS
  }

  final Topic topic;

  Signal(Topic topic) {
    this.topic = topic;
  }
}
