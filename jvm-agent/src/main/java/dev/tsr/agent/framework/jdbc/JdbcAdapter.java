package dev.tsr.agent.framework.jdbc;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.FixtureListener;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Reports the statements that run in each database, and which of them are committed. */
public final class JdbcAdapter implements Adapter {
  /** Each connection to these has a database of its own. */
  private static final Pattern PRIVATE = Pattern.compile("h2:mem:|sqlite:(:memory:)?");

  /** Names with these differ from run to run. */
  private static final Pattern MADE_UP = Pattern.compile("\\p{XDigit}{8}[-\\p{XDigit}]*|\\d{3,}");

  private final FixtureListener listener;
  private final SqlWords words = new SqlWords();
  private final Map<Object, String> prepared = Collections.synchronizedMap(new WeakHashMap<>());
  private final Map<Object, Set<String>> batches = Collections.synchronizedMap(new WeakHashMap<>());
  private final Set<String> databases = ConcurrentHashMap.newKeySet();
  private final Map<Connection, Use> uses = Collections.synchronizedMap(new WeakHashMap<>());

  public JdbcAdapter(Session session) {
    listener = session.fixtures();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) throws SQLException {
    String sql =
        arguments.length > 0 && arguments[0] instanceof String ? (String) arguments[0] : null;
    if (site == Site.CACHED_ROWS) {
      databases.forEach(
          database -> listener.statementRan(database, SqlWords.UNKNOWN, false, false));
      return Exit.NONE;
    } else if (site == Site.BATCH) {
      batches.computeIfAbsent(receiver, it -> ConcurrentHashMap.newKeySet()).add(words.of(sql));
      return Exit.NONE;
    } else if (receiver instanceof Statement) {
      Set<String> all = wordsOf(receiver, sql);
      return Exit.judging(
          threw ->
              all.forEach(
                  each ->
                      executed(site, (Statement) receiver, threw ? SqlWords.failed(each) : each)));
    } else if (site == Site.PREPARE) {
      return statement -> {
        prepared.put(statement, words.of(sql));
        return statement;
      };
    } else if (site == Site.BULK_CHANGE) {
      report(useOf((Connection) receiver), SqlWords.UNKNOWN, true, true);
      return Exit.NONE;
    }
    Use use = uses.get(receiver);
    if (use != null && !use.uncommitted.isEmpty()) {
      return Exit.then(() -> transactionMayHaveEnded(site, (Connection) receiver, use));
    }
    return Exit.NONE;
  }

  /** A batch counts with those that the statement ran before it. */
  private Set<String> wordsOf(Object statement, String given) {
    if (given != null) {
      return Collections.singleton(words.of(given));
    }
    String own = prepared.getOrDefault(statement, SqlWords.UNKNOWN);
    return batches.getOrDefault(statement, Collections.singleton(own));
  }

  private void executed(Site site, Statement statement, String sql) {
    Use use = null;
    try {
      Connection connection = statement.getConnection();
      use = useOf(connection);
      boolean updates =
          site == Site.UPDATE || site == Site.QUERY_OR_UPDATE && statement.getUpdateCount() >= 0;
      boolean commits = connection.getAutoCommit();
      if (!commits) {
        use.uncommitted.put(sql, updates || use.uncommitted.getOrDefault(sql, false));
      }
      report(use, sql, updates, commits);
    } catch (SQLException closed) {
      // A statement that shuts the database down closes its own connection.
      report(use, sql, true, true);
    }
  }

  private void transactionMayHaveEnded(Site site, Connection connection, Use use) {
    boolean commits;
    try {
      commits = site == Site.COMMIT || site == Site.AUTO_COMMIT && connection.getAutoCommit();
    } catch (SQLException closed) {
      commits = true;
    }
    if (commits) {
      use.uncommitted.forEach((sql, updates) -> report(use, sql, updates, true));
    }
    if (commits || site == Site.ROLLBACK) {
      use.uncommitted.clear();
    }
  }

  private void report(Use use, String sql, boolean updates, boolean isCommitted) {
    if (use != null && !use.isPrivate) {
      listener.statementRan(use.database, sql, updates, isCommitted);
    }
  }

  private Use useOf(Connection connection) throws SQLException {
    Use use = uses.get(connection);
    if (use == null) {
      use = new Use(String.valueOf(connection.getMetaData().getURL()));
      uses.put(connection, use);
      if (!use.isPrivate) {
        databases.add(use.database);
      }
    }
    return use;
  }

  private static final class Use {
    /** Without options, which may hold a password, and without folders, which move. */
    final String database;

    final boolean isPrivate;

    /** The statements of the open transaction, and whether the driver took each for an update. */
    final Map<String, Boolean> uncommitted = new ConcurrentHashMap<>();

    Use(String url) {
      String name =
          url.replaceFirst("^jdbc:", "").split("[;?]", 2)[0].replaceFirst(":.*[/\\\\]", ":");
      database = "the database " + MADE_UP.matcher(name).replaceAll("*");
      isPrivate = PRIVATE.matcher(name).matches();
    }
  }
}
