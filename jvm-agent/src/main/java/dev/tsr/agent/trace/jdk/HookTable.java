package dev.tsr.agent.trace.jdk;

import static dev.tsr.agent.trace.jdk.Hook.RESULT;
import static dev.tsr.agent.trace.jdk.Hook.THIS;

import java.io.File;
import java.util.List;
import java.util.Map;

/** Where a release of the JDK is hooked. Every class in its table must exist. */
final class HookTable {
  private static final String STRING = "Ljava/lang/String;";
  private static final String BY_NAME = "(" + STRING + ")";
  private static final String BY_MODULE_AND_NAME = "(" + STRING + STRING + ")";
  private static final String ADDRESS = "(Ljava/net/SocketAddress;";

  /** The field of {@code File}, since a spy would notice a call of its getter. */
  private static final String PATH = "path";

  private final Hooks hooks = new Hooks();
  private final boolean isUnix = File.separatorChar == '/';
  private final String system = isUnix ? "Unix" : "Windows";
  private final int release;

  private HookTable(int release) {
    this.release = release;
  }

  /** The hooks of each class, by its internal name. */
  static Map<String, List<Hook>> of(int release) {
    HookTable table = new HookTable(release);
    table.streams();
    table.provider();
    table.attributes();
    table.resources();
    table.properties();
    table.variables();
    table.connections();
    table.servers();
    table.datagrams();
    table.otherCode();
    table.reflection();
    return table.hooks.byClass;
  }

  private Hooks in(String owner) {
    return hooks.in(owner);
  }

  private Hooks send(Signal signal, Object... operands) {
    return hooks.send(signal, operands);
  }

  private void streams() {
    in("java/io/FileInputStream").send(Signal.READ, 1).at("open(");
    in("java/io/FileOutputStream").send(Signal.WRITE, 1, 2).at("open(");
    in("java/io/RandomAccessFile").send(Signal.OPEN, 1, 2).at("open(");
    // Java 8 opens it natively, and later releases share one that is open.
    String open = "<init>(Ljava/io/File;ILjava/nio/";
    in("java/util/zip/ZipFile").send(Signal.READ, 1).at(open);
    send(Signal.ZIP_OPENED, THIS, 1).after(open);
    send(Signal.ZIP_USED, THIS).at("getEntry" + BY_NAME, "getInputStream(", "entries(", "stream(");
    in("java/io/File");
    send(Signal.EXISTS, PATH).at("exists(", "isFile(", "isDirectory(");
    send(Signal.PERMISSIONS, PATH).at("canRead(", "canWrite(", "canExecute(", "isHidden(");
    send(Signal.TIME, PATH).at("lastModified(");
    send(Signal.SIZE, PATH).at("length(");
    send(Signal.LINKS, PATH).at("getCanonicalPath(");
    send(Signal.LIST, PATH).at("list(", "listFiles(");
    send(Signal.CREATE, PATH).at("createNewFile(", "mkdir(");
    send(Signal.DELETE, PATH).at("delete(");
    send(Signal.MOVE, PATH, 1).at("renameTo(");
    send(Signal.TOUCH, PATH).at("setLastModified(", "setReadOnly(", "setWritable(ZZ");
    hooks.at("setReadable(ZZ", "setExecutable(ZZ");
    send(Signal.CREATED, RESULT).after("createTempFile(" + STRING + STRING + "Ljava/io/File;");
  }

  private void provider() {
    in("sun/nio/fs/AbstractFileSystemProvider").send(Signal.EXISTS, 1).at("readAttributes(");
    in("sun/nio/fs/" + system + "FileSystemProvider");
    send(Signal.OPEN, 1, 2).at("newByteChannel(", "newFileChannel(", "newAsynchronousFileChannel(");
    send(Signal.ACCESS, 1, 2).at("checkAccess(");
    send(Signal.PERMISSIONS, 1).atShortcuts("isReadable(", "isWritable(", "isExecutable(");
    send(Signal.EXISTS, 1).at("readAttributes(", "getFileAttributeView(", "getFileStore(Ljava/");
    hooks.atShortcuts("exists(", "isDirectory(", "isRegularFile(", "readAttributesIfExists(");
    for (int path = 1; path <= 2; path++) {
      send(Signal.EXISTS, path).at("isSameFile(").send(Signal.LINKS, path).at("isSameFile(");
    }
    send(Signal.LINKS, 1).at("readSymbolicLink(").send(Signal.EXISTS, 1).at("readSymbolicLink(");
    send(Signal.LIST, 1).at("newDirectoryStream(");
    send(Signal.HANDLE, RESULT, 1).after("newDirectoryStream(");
    send(Signal.CREATE, 1).at("createDirectory(");
    send(Signal.DELETE, 1).at("implDelete(");
    send(Signal.COPY, 1, 2).at("copy(");
    send(Signal.MOVE, 1, 2).at("move(");
    send(Signal.COPY, 2, 1).at("createLink(");
    send(Signal.LINK, 1, 2).at("createSymbolicLink(");
    in("sun/nio/fs/" + system + "Path").send(Signal.LIST, THIS).at("register(");
    send(Signal.EXISTS, THIS).at("toRealPath(").send(Signal.LINKS, THIS).at("toRealPath(");
    if (isUnix) {
      in("sun/nio/fs/UnixSecureDirectoryStream");
      send(Signal.OPEN, 1, 2, THIS).at("newByteChannel(");
      send(Signal.LIST, 1, null, THIS).at("newDirectoryStream(");
      send(Signal.HANDLE, RESULT, 1, THIS).after("newDirectoryStream(");
      send(Signal.DELETE, 1, null, THIS).at("deleteFile(", "deleteDirectory(", "move(");
      send(Signal.READ, 1, null, THIS).at("move(", "getFileAttributeView(Ljava/nio/file/Path;");
      send(Signal.WRITE, 3, null, 2).at("move(");
    }
  }

  /** Attributes are read all at once, so it is their getters that tell which one is wanted. */
  private void attributes() {
    in("sun/nio/fs/" + system + "FileAttributes");
    send(Signal.HANDLE, RESULT, 1).after("get(Lsun/nio/fs/" + system + "Path;");
    send(Signal.SIZE, THIS).at("size(");
    send(Signal.TIME, THIS).at("lastModifiedTime(", "creationTime(", "lastAccessTime(");
    if (!isUnix) {
      send(Signal.PERMISSIONS, THIS).at("isReadOnly(", "isHidden(");
      // A walk takes them from the folder's listing.
      String listed = "createFromNormalizedPath(Lsun/nio/fs/WindowsFileSystem;" + STRING + "L";
      in("sun/nio/fs/WindowsPath").send(Signal.HANDLE, 3, 2).at(listed);
      return;
    }
    if (release >= 20) {
      send(Signal.HANDLE, RESULT, 1).after("getIfExists(");
    }
    send(Signal.PERMISSIONS, THIS).at("permissions(");
    send(Signal.OWNER, THIS).at("owner(", "group(");
    send(Signal.TOUCH, "file:Lsun/nio/fs/UnixPath;");
    in("sun/nio/fs/UnixFileAttributeViews$Basic").at("setTimes(");
    in("sun/nio/fs/UnixFileAttributeViews$Posix").at("setMode(", "setOwners(");
  }

  private void resources() {
    in("java/lang/ClassLoader");
    send(Signal.RESOURCE, 1).at("getResource" + BY_NAME);
    send(Signal.RESOURCES, 1).at("getResources" + BY_NAME);
    in("java/net/URLClassLoader");
    send(Signal.RESOURCE, 1, THIS).at("findResource" + BY_NAME);
    send(Signal.RESOURCES, 1, THIS).at("findResources" + BY_NAME);
    send(Signal.FIND_CLASS, 1, THIS).at("findClass" + BY_NAME);
    in("sun/net/www/protocol/jar/JarURLConnection").send(Signal.JAR_URL, THIS).at("connect(");
    // The handler of jar: URLs keeps jars open, and hands them out.
    in("sun/net/www/protocol/jar/URLJarFile").send(Signal.JAR_ENTRY, THIS, 1).at("getEntry(");
    send(Signal.JAR_ENTRY, THIS).at("getManifest(");
    in("java/util/jar/JarFile").send(Signal.JAR_LISTED, THIS).at("entries(", "stream(");
    in("java/util/ResourceBundle").send(Signal.BUNDLE, 1).at("getBundle(" + STRING);
    in("java/lang/Package").send(Signal.MANIFEST, THIS);
    hooks.at("getSpecification", "getImplementation", "isCompatibleWith(", "toString(");
    if (release >= 9) {
      in("jdk/internal/loader/BuiltinClassLoader").send(Signal.MODULE_RESOURCE, 2, 1);
      hooks.at("findResource" + BY_MODULE_AND_NAME, "findResourceAsStream" + BY_MODULE_AND_NAME);
      in("jdk/internal/loader/Loader").at("findResource" + BY_MODULE_AND_NAME);
      send(Signal.RESOURCE, 1).at("getResource" + BY_NAME);
      send(Signal.RESOURCES, 1).at("getResources" + BY_NAME);
      in("java/util/ServiceLoader$ModuleServicesLookupIterator");
      send(Signal.MODULE_SERVICES).at("<init>(");
    }
  }

  private void properties() {
    // Java 8's Properties inherits these methods, and later ones override them all.
    if (release >= 9) {
      in("java/util/Properties").send(Signal.TABLE_LOOKUP, THIS, 1).at("getProperty" + BY_NAME);
    } else {
      in("java/util/Hashtable");
    }
    send(Signal.TABLE_LOOKUP, THIS, 1).at("get(", "getOrDefault(", "containsKey(");
    hooks.at("putIfAbsent(", "computeIfAbsent(");
    send(Signal.TABLE_WALK, THIS).at("entrySet(", "keySet(", "values(", "keys(", "elements(");
    hooks.at("forEach(", "clone(", "toString(", "contains(", "containsValue(");
    in("java/lang/System").send(Signal.PROPERTY, 1).at("getProperty(");
    send(Signal.PROPERTY_SET, 1, 2).at("setProperty(");
    send(Signal.PROPERTIES_REPLACED).after("setProperties(");
    if (release < 24) {
      send(Signal.SECURITY_MANAGER).after("getSecurityManager(");
    }
  }

  /** Walks are seen at the iterators, since the unmodifiable map keeps its views. */
  private void variables() {
    in("java/lang/System").send(Signal.VARIABLE, 1).at("getenv" + BY_NAME);
    send(Signal.VARIABLES_GIVEN, RESULT).after("getenv()");
    // On Windows the class is the map itself.
    String environment = "java/lang/ProcessEnvironment";
    String views = environment + (isUnix ? "$String" : "$Checked");
    in(isUnix ? views + "Environment" : environment).send(Signal.VARIABLE, 1);
    hooks.at("get(", "containsKey(").in(views + "KeySet").at("contains(");
    for (String view : new String[] {"EntrySet", "KeySet", "Values"}) {
      in(views + view).send(Signal.VARIABLES).at("iterator(");
    }
  }

  private void connections() {
    String port = "port:I";
    if (release >= 13) {
      in("sun/nio/ch/NioSocketImpl").send(Signal.CONNECT, 1).at("connect" + ADDRESS);
      send(Signal.USE, port).at("read([B", "write([B");
    }
    if (release < 18) {
      in("java/net/AbstractPlainSocketImpl").send(Signal.CONNECT, 1).at("connect" + ADDRESS);
      send(Signal.USE, port).at("acquireFD(");
    }
    in("java/net/ConnectException").send(Signal.REFUSED, 1).at("<init>(" + STRING);
    in("java/net/ServerSocket").send(Signal.BOUND, THIS).after("bind" + ADDRESS + "I");
    send(Signal.ACCEPTED, 1).after("implAccept(Ljava/net/Socket;");
    in("sun/nio/ch/SocketChannelImpl").send(Signal.CONNECT, 1).at("connect(");
    send(Signal.FINISH_CONNECT, "remoteAddress").at("finishConnect(");
    send(Signal.USE, "remoteAddress").at("read(", "write(");
    if (release >= 13) {
      hooks
          .at("blockingRead(", "blockingWriteFully(")
          .send(Signal.CONNECT, 1)
          .at("blockingConnect(");
      in("sun/nio/ch/ServerSocketChannelImpl")
          .send(Signal.ACCEPTED, RESULT)
          .after("blockingAccept(");
    }
    in("sun/nio/ch/ServerSocketChannelImpl").send(Signal.BOUND, THIS).after("bind" + ADDRESS + "I");
    send(Signal.ACCEPTED, RESULT).after("accept()");
    in("sun/nio/ch/" + system + "AsynchronousSocketChannelImpl");
    send(Signal.CONNECT, 1).at("implConnect(");
    if (isUnix) {
      String accepted = "<init>(Lsun/nio/ch/Port;Ljava/io/FileDescriptor;";
      send(Signal.ACCEPTED, THIS).after(accepted);
    } else {
      in("sun/nio/ch/WindowsAsynchronousServerSocketChannelImpl$AcceptTask");
      send(Signal.ACCEPTED, "channel").after("finishAccept(");
    }
    in("sun/nio/ch/AsynchronousSocketChannelImpl");
    send(Signal.USE, "remoteAddress").at("read(Z", "write(Z");
    in("sun/nio/ch/AsynchronousServerSocketChannelImpl");
    send(Signal.BOUND, THIS).after("bind" + ADDRESS + "I");
  }

  private void servers() {
    String bind = "bind" + ADDRESS + "I";
    in("java/net/ServerSocket").send(Signal.SERVER_STARTED, THIS).after(bind);
    send(Signal.SERVER_STOPPED, THIS).at("close(");
    in("sun/nio/ch/ServerSocketChannelImpl").send(Signal.SERVER_STARTED, THIS).after(bind);
    send(Signal.SERVER_STOPPED, THIS).at("implCloseSelectableChannel(");
    in("sun/nio/ch/AsynchronousServerSocketChannelImpl");
    send(Signal.SERVER_STARTED, THIS).after(bind).send(Signal.SERVER_STOPPED, THIS).at("close(");
  }

  private void datagrams() {
    String packet = "(Ljava/net/DatagramPacket;";
    in("java/net/DatagramSocket").send(Signal.DATAGRAMS_BOUND, THIS).after("bind(");
    send(Signal.DATAGRAM, 1, THIS).at("send" + packet).after("receive" + packet);
    in("sun/nio/ch/DatagramSocketAdaptor").at("send" + packet).after("receive" + packet);
    in("sun/nio/ch/DatagramChannelImpl").send(Signal.DATAGRAMS_BOUND, THIS);
    String sendTo = "send(Ljava/nio/ByteBuffer;Ljava/net/SocketAddress;";
    // In Java 8 a connection or the first datagram binds it, unseen.
    String[] bindsInJava8 = {"bind(", "connect(", sendTo};
    hooks.after(release >= 11 ? new String[] {"bindInternal("} : bindsInJava8);
    send(Signal.DATAGRAM, 2).at(sendTo);
    send(Signal.DATAGRAM, RESULT).after("receive(Ljava/nio/ByteBuffer;)");
    send(Signal.DATAGRAM, "remoteAddress").at("read(", "write(");
    in("java/net/InetAddress").send(Signal.LOOKUP, 1);
    hooks.at("getAllByName0(" + STRING, "getHostFromNameService(");
  }

  private void otherCode() {
    in("java/lang/ProcessImpl").send(Signal.PROCESS, 1).at("start([" + STRING);
    in("java/lang/Runtime").send(Signal.LIBRARY, 2).at("load0(", "loadLibrary0(");
    send(Signal.LIBRARY_LOADED, 2).after("load0(", "loadLibrary0(");
    if (release >= 21) {
      String[] lookups = {"libraryLookup(" + STRING, "libraryLookup(Ljava/nio/"};
      in("java/lang/foreign/SymbolLookup").send(Signal.LIBRARY, 1).at(lookups);
      send(Signal.LIBRARY_LOADED, 1).after(lookups);
      in("jdk/internal/foreign/abi/AbstractLinker");
      send(Signal.FOREIGN_FUNCTION).at("downcallHandle(");
    }
  }

  private void reflection() {
    in("java/lang/Class");
    send(Signal.FIELDS, THIS).at("getDeclaredFields(", "getDeclaredField(");
    send(Signal.INHERITED_FIELDS, THIS).at("getFields(", "getField(");
    send(Signal.CONSTRUCTORS, THIS).at("getConstructors(", "getConstructor(", "newInstance(");
    hooks.at("getDeclaredConstructors(", "getDeclaredConstructor(");
    send(Signal.METHODS, THIS, 1).at("getDeclaredMethod(");
    send(Signal.METHODS, THIS).at("getDeclaredMethods(", "getDeclaredClasses(");
    if (release >= 11) {
      hooks.at("getNestMembers(");
    }
    if (release >= 16) {
      hooks.at("getPermittedSubclasses(");
      send(Signal.RECORD_COMPONENTS, THIS).at("getRecordComponents(");
    }
    send(Signal.INHERITED_METHODS, THIS).at("getMethods(", "getClasses(");
    send(Signal.INHERITED_METHODS, THIS, 1).at("getMethod(");
    send(Signal.ANNOTATIONS, THIS).at("annotationData(");
    send(Signal.FOR_NAME, RESULT).after("forName" + BY_NAME, "forName(" + STRING + "ZLjava/lang/");
    if (release >= 9) {
      send(Signal.FOR_NAME, RESULT, 2).after("forName(Ljava/lang/Module;" + STRING + ")");
    }
    in("java/lang/ClassLoader").send(Signal.LOAD_CLASS, RESULT).after("loadClass" + BY_NAME);
    in("java/lang/invoke/MethodHandles$Lookup");
    send(Signal.INHERITED_METHODS, 1, 2).at("findVirtual(", "findStatic(", "findSpecial(");
    send(Signal.CONSTRUCTORS, 1).at("findConstructor(");
    send(Signal.BOUND_METHOD, 1).at("bind(");
    send(Signal.INHERITED_FIELDS, 1).at("findGetter(", "findSetter(");
    hooks.at("findStaticGetter(", "findStaticSetter(");
    if (release >= 9) {
      hooks.at("findVarHandle(", "findStaticVarHandle(");
    }
    in("java/lang/ClassNotFoundException").send(Signal.MISSING, 1).at("<init>(" + STRING);
  }
}
