package dev.tsr.agent.framework.jdbc;

import dev.tsr.agent.framework.Session;
import dev.tsr.agent.hook.Adapter;
import dev.tsr.agent.hook.Exit;
import dev.tsr.agent.hook.Site;
import dev.tsr.agent.listen.Listener;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.regex.Pattern;

/** Reports who uses a database, and who commits a change to it. */
public final class JdbcAdapter implements Adapter {
  /** Each connection to these has a database of its own. */
  private static final Pattern PRIVATE = Pattern.compile("h2:mem:|sqlite:(:memory:)?");

  /** Names with these differ from run to run. */
  private static final Pattern MADE_UP = Pattern.compile("\\p{XDigit}{8}[-\\p{XDigit}]*|\\d{3,}");

  /** A query that also stores something, or that only calls a function, which may do anything. */
  private static final Pattern MAY_CHANGE =
      Pattern.compile(
          "(?is)\\b(insert|(?<!for |key )update|delete|merge)\\s|\\bfrom\\s+[\\w.]+\\s*\\("
              + "|^\\s*select\\s+[\\w.]+\\s*\\((?!.*\\bfrom\\b)");

  private final Listener listener;
  private final Map<Object, String> prepared = Collections.synchronizedMap(new WeakHashMap<>());
  private final Map<Connection, Use> uses = Collections.synchronizedMap(new WeakHashMap<>());

  public JdbcAdapter(Session session) {
    listener = session.listener();
  }

  @Override
  public Exit enter(Site site, Object receiver, Object[] arguments) throws SQLException {
    String sql =
        arguments.length > 0 && arguments[0] instanceof String ? (String) arguments[0] : null;
    if (receiver instanceof Statement) {
      return Exit.then(() -> executed(site, (Statement) receiver, sql));
    } else if (site == Site.PREPARE) {
      return statement -> {
        prepared.put(statement, sql);
        return statement;
      };
    } else if (site == Site.BULK_CHANGE) {
      report(useOf((Connection) receiver), true);
      return Exit.NONE;
    }
    Use use = uses.get(receiver);
    if (use != null && use.hasUncommittedChange) {
      return Exit.then(() -> transactionMayHaveEnded(site, (Connection) receiver, use));
    }
    return Exit.NONE;
  }

  private void executed(Site site, Statement statement, String given) {
    String sql = given != null ? given : prepared.get(statement);
    Use use = null;
    try {
      Connection connection = statement.getConnection();
      use = useOf(connection);
      boolean changes =
          site == Site.UPDATE
              || site == Site.QUERY_OR_UPDATE && statement.getUpdateCount() >= 0
              || sql != null && MAY_CHANGE.matcher(sql).find();
      boolean commits = changes && connection.getAutoCommit();
      use.hasUncommittedChange |= changes && !commits;
      report(use, commits);
    } catch (SQLException closed) {
      // A statement that shuts the database down closes its own connection.
      report(use, true);
    }
  }

  private void transactionMayHaveEnded(Site site, Connection connection, Use use) {
    boolean commits;
    try {
      commits = site == Site.COMMIT || site == Site.AUTO_COMMIT && connection.getAutoCommit();
    } catch (SQLException closed) {
      commits = true;
    }
    use.hasUncommittedChange = !commits && site != Site.ROLLBACK;
    report(use, commits);
  }

  private void report(Use use, boolean isChanged) {
    if (use != null && !PRIVATE.matcher(use.database).matches()) {
      listener.stateUsed("the database " + use.database, isChanged);
    }
  }

  private Use useOf(Connection connection) throws SQLException {
    Use use = uses.get(connection);
    if (use == null) {
      use = new Use(String.valueOf(connection.getMetaData().getURL()));
      uses.put(connection, use);
    }
    return use;
  }

  private static final class Use {
    /** Without options, which may hold a password, and without folders, which move. */
    final String database;

    volatile boolean hasUncommittedChange;

    Use(String url) {
      String name =
          url.replaceFirst("^jdbc:", "").split("[;?]", 2)[0].replaceFirst(":.*[/\\\\]", ":");
      database = MADE_UP.matcher(name).replaceAll("*");
    }
  }
}
