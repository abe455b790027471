package dev.tsr.agent.trace.jdk;

import static dev.tsr.agent.trace.jdk.Hook.NONE;
import static dev.tsr.agent.trace.jdk.Hook.PATH;
import static dev.tsr.agent.trace.jdk.Hook.RESULT;
import static dev.tsr.agent.trace.jdk.Hook.THIS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the JDK is hooked. A method that only some releases have begins with {@code ?}. */
final class HookTable {
  private static final String STRING = "Ljava/lang/String;";
  private static final String BY_NAME = "(" + STRING + ")";
  private static final String BY_MODULE_AND_NAME = "(" + STRING + STRING + ")";

  private final Map<String, List<Hook>> byClass = new HashMap<>();
  private List<Hook> current;

  private HookTable() {}

  /** The hooks of each class, by its internal name. */
  static Map<String, List<Hook>> build() {
    HookTable table = new HookTable();
    table.streams();
    table.provider("sun/nio/fs/UnixFileSystemProvider", "sun/nio/fs/UnixPath");
    table.provider("sun/nio/fs/WindowsFileSystemProvider", "sun/nio/fs/WindowsPath");
    table.resources();
    table.properties();
    table.variables();
    table.outside();
    table.reflection();
    return table.byClass;
  }

  private void streams() {
    in("java/io/FileInputStream").entry(Signal.READ, 1, NONE, "open(");
    in("java/io/FileOutputStream").entry(Signal.WRITE, 1, NONE, "open(");
    in("java/io/RandomAccessFile").entry(Signal.OPEN, 1, 2, "open(");
    // Java 8 opens it natively, and later releases share one that is open.
    in("java/util/zip/ZipFile").entry(Signal.READ, 1, NONE, "<init>(Ljava/io/File;ILjava/nio/");
    in("sun/net/www/protocol/jar/JarURLConnection").entry(Signal.JAR_ENTRY, THIS, NONE, "connect(");
    in("java/io/File");
    entry(Signal.EXISTS, PATH, NONE, "exists(", "isFile(", "isDirectory(", "lastModified(");
    entry(Signal.EXISTS, PATH, NONE, "canRead(", "canWrite(", "canExecute(");
    entry(Signal.SIZE, PATH, NONE, "length(");
    entry(Signal.LIST, PATH, NONE, "list(", "listFiles(");
    entry(Signal.CREATE, PATH, NONE, "createNewFile(", "mkdir(");
    entry(Signal.DELETE, PATH, NONE, "delete(");
    entry(Signal.MOVE, PATH, 1, "renameTo(");
    exit(Signal.CREATED, RESULT, NONE, "createTempFile(" + STRING + STRING + "Ljava/io/File;");
    in("java/nio/file/Files").entry(Signal.SIZE, 1, NONE, "size(");
    in("sun/nio/fs/AbstractFileSystemProvider");
    entry(Signal.EXISTS, 1, NONE, "readAttributes(");
  }

  private void provider(String provider, String path) {
    in(provider);
    entry(Signal.OPEN, 1, 2, "newByteChannel(", "newFileChannel(", "newAsynchronousFileChannel(");
    entry(Signal.EXISTS, 1, NONE, "checkAccess(", "getFileAttributeView(", "readSymbolicLink(");
    entry(Signal.EXISTS, 1, NONE, "?exists(", "?isDirectory(", "?isRegularFile(");
    entry(Signal.EXISTS, 1, NONE, "?isReadable(", "?isWritable(", "?isExecutable(");
    entry(Signal.EXISTS, 1, NONE, "readAttributes(", "?readAttributesIfExists(", "isSameFile(");
    entry(Signal.EXISTS, 2, NONE, "isSameFile(");
    entry(Signal.LIST, 1, NONE, "newDirectoryStream(");
    entry(Signal.CREATE, 1, NONE, "createDirectory(");
    entry(Signal.DELETE, 1, NONE, "implDelete(");
    entry(Signal.COPY, 1, 2, "copy(");
    entry(Signal.MOVE, 1, 2, "move(");
    entry(Signal.COPY, 2, 1, "createLink(");
    entry(Signal.LINK, 1, 2, "createSymbolicLink(");
    in(path).entry(Signal.EXISTS, THIS, NONE, "toRealPath(");
  }

  private void resources() {
    in("java/lang/ClassLoader");
    entry(Signal.RESOURCE, 1, NONE, "getResource" + BY_NAME);
    entry(Signal.RESOURCES, 1, NONE, "getResources" + BY_NAME);
    in("java/net/URLClassLoader");
    entry(Signal.RESOURCE, 1, THIS, "findResource" + BY_NAME);
    entry(Signal.RESOURCES, 1, THIS, "findResources" + BY_NAME);
    in("jdk/internal/loader/BuiltinClassLoader");
    entry(Signal.MODULE_RESOURCE, 2, 1, "findResource" + BY_MODULE_AND_NAME);
    entry(Signal.MODULE_RESOURCE, 2, 1, "findResourceAsStream" + BY_MODULE_AND_NAME);
    in("jdk/internal/loader/Loader");
    entry(Signal.MODULE_RESOURCE, 2, 1, "findResource" + BY_MODULE_AND_NAME);
    entry(Signal.RESOURCE, 1, NONE, "getResource" + BY_NAME);
    entry(Signal.RESOURCES, 1, NONE, "getResources" + BY_NAME);
    in("java/util/ResourceBundle").entry(Signal.BUNDLE, 1, NONE, "getBundle(" + STRING);
    in("java/util/ServiceLoader$ModuleServicesLookupIterator");
    entry(Signal.MODULE_SERVICES, NONE, NONE, "<init>(");
  }

  private void properties() {
    // Java 8's Properties inherits these methods, and later ones override them all.
    if (System.getProperty("java.specification.version").startsWith("1.")) {
      in("java/util/Hashtable");
    } else {
      in("java/util/Properties").entry(Signal.TABLE_LOOKUP, THIS, 1, "getProperty" + BY_NAME);
    }
    entry(Signal.TABLE_LOOKUP, THIS, 1, "get(", "getOrDefault(", "containsKey(");
    entry(Signal.TABLE_CHANGE, THIS, 1, "put(", "remove(");
    entry(Signal.TABLE_WALK, THIS, NONE, "entrySet(", "keySet(", "values(", "keys(", "elements(");
    entry(Signal.TABLE_WALK, THIS, NONE, "forEach(", "clone(", "toString(", "contains(");
    entry(Signal.TABLE_WALK, THIS, NONE, "containsValue(");
    in("java/lang/System");
    entry(Signal.PROPERTY, 1, NONE, "getProperty(");
    exit(Signal.PROPERTIES_REPLACED, NONE, NONE, "setProperties(");
    exit(Signal.SECURITY_MANAGER, RESULT, NONE, "?getSecurityManager(");
  }

  /** Walks are seen at the iterators, since the unmodifiable map keeps its views. */
  private void variables() {
    in("java/lang/System").entry(Signal.VARIABLE, 1, NONE, "getenv" + BY_NAME);
    String environment = "java/lang/ProcessEnvironment";
    // On Windows the class is the map itself.
    in(environment).entry(Signal.VARIABLE, 1, NONE, "?get(", "?containsKey(");
    in(environment + "$StringEnvironment").entry(Signal.VARIABLE, 1, NONE, "get(", "containsKey(");
    for (String system : new String[] {"$String", "$Checked"}) {
      in(environment + system + "KeySet").entry(Signal.VARIABLE, 1, NONE, "contains(");
      for (String view : new String[] {"EntrySet", "KeySet", "Values"}) {
        in(environment + system + view).entry(Signal.VARIABLES, NONE, NONE, "iterator(");
      }
    }
  }

  private void outside() {
    in("java/lang/ProcessImpl").entry(Signal.PROCESS, 1, NONE, "start([" + STRING);
    in("java/net/Socket").entry(Signal.CONNECT, 1, NONE, "connect(Ljava/net/SocketAddress;I");
    in("sun/nio/ch/SocketChannelImpl");
    entry(Signal.CONNECT, 1, NONE, "connect(", "?blockingConnect(");
    for (String system : new String[] {"Unix", "Windows"}) {
      in("sun/nio/ch/" + system + "AsynchronousSocketChannelImpl");
      entry(Signal.CONNECT, 1, NONE, "implConnect(");
    }
    String bind = "bind(Ljava/net/SocketAddress;I";
    in("java/net/ServerSocket").exit(Signal.BOUND, THIS, NONE, bind);
    in("sun/nio/ch/ServerSocketChannelImpl").exit(Signal.BOUND, THIS, NONE, bind);
    in("sun/nio/ch/AsynchronousServerSocketChannelImpl").exit(Signal.BOUND, THIS, NONE, bind);
    in("java/lang/Runtime").entry(Signal.LIBRARY, 2, NONE, "load0(", "loadLibrary0(");
    in("java/lang/foreign/SymbolLookup");
    entry(Signal.LIBRARY, 1, NONE, "?libraryLookup(" + STRING, "?libraryLookup(Ljava/nio/");
  }

  private void reflection() {
    in("java/lang/Class");
    entry(Signal.FIELDS, THIS, NONE, "getDeclaredFields(", "getDeclaredField(");
    entry(Signal.INHERITED_FIELDS, THIS, NONE, "getFields(", "getField(");
    entry(Signal.METHODS, THIS, NONE, "getDeclaredMethods(", "getDeclaredMethod(", "newInstance(");
    entry(Signal.METHODS, THIS, NONE, "getDeclaredConstructors(", "getDeclaredConstructor(");
    entry(Signal.METHODS, THIS, NONE, "getConstructors(", "getConstructor(", "getDeclaredClasses(");
    entry(Signal.METHODS, THIS, NONE, "?getPermittedSubclasses(", "?getNestMembers(");
    entry(Signal.INHERITED_METHODS, THIS, NONE, "getMethods(", "getClasses(");
    entry(Signal.INHERITED_METHODS, THIS, 1, "getMethod(");
    entry(Signal.RECORD_COMPONENTS, THIS, NONE, "?getRecordComponents(");
    entry(Signal.ANNOTATIONS, THIS, NONE, "annotationData(");
    exit(Signal.FOR_NAME, RESULT, NONE, "forName" + BY_NAME, "forName(" + STRING + "ZLjava/lang/");
    exit(Signal.FOR_NAME, RESULT, 2, "?forName(Ljava/lang/Module;" + STRING + ")");
    in("java/lang/invoke/MethodHandles$Lookup");
    entry(Signal.INHERITED_METHODS, 1, NONE, "findVirtual(", "findStatic(", "findSpecial(");
    entry(Signal.METHODS, 1, NONE, "findConstructor(");
    entry(Signal.INHERITED_FIELDS, 1, NONE, "findGetter(", "findSetter(", "?findVarHandle(");
    entry(Signal.INHERITED_FIELDS, 1, NONE, "findStaticGetter(", "findStaticSetter(");
    entry(Signal.INHERITED_FIELDS, 1, NONE, "?findStaticVarHandle(");
    entry(Signal.BOUND_METHOD, 1, NONE, "bind(");
    in("java/lang/ClassNotFoundException").entry(Signal.MISSING, 1, NONE, "<init>(" + STRING);
  }

  private HookTable in(String owner) {
    byClass.putIfAbsent(owner, new ArrayList<>());
    current = byClass.get(owner);
    return this;
  }

  private void entry(Signal signal, int subject, int detail, String... methods) {
    for (String method : methods) {
      current.add(new Hook(method, false, signal, subject, detail));
    }
  }

  private void exit(Signal signal, int subject, int detail, String... methods) {
    for (String method : methods) {
      current.add(new Hook(method, true, signal, subject, detail));
    }
  }
}
