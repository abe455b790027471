package orders;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.testcontainers.containers.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

class Database {
  private static final PostgreSQLContainer<?> SERVER =
      new PostgreSQLContainer<>(
          DockerImageName.parse("localhost/orders:1").asCompatibleSubstituteFor("postgres"));

  static {
    System.out.println("a container starts");
    SERVER.start();
    Flyway.configure().dataSource(SERVER.getJdbcUrl(), "test", "test").load().migrate();
  }

  static Connection open() throws SQLException {
    return DriverManager.getConnection(SERVER.getJdbcUrl(), "test", "test");
  }
}
