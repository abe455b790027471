package orders;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;

class Orders {
  static int add(Connection database) throws SQLException {
    return ask(database, "insert into orders values (5) returning sum");
  }

  static int total(Connection database) throws SQLException {
    return ask(database, "select sum(sum) from orders");
  }

  static String label() {
    return "orders";
  }

  private static int ask(Connection database, String sql) throws SQLException {
    try (ResultSet rows = database.prepareStatement(sql).executeQuery()) {
      return rows.next() ? rows.getInt(1) : 0;
    }
  }
}
