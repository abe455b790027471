package hotel;

import io.micronaut.data.annotation.Query;
import io.micronaut.data.jdbc.annotation.JdbcRepository;
import io.micronaut.data.model.query.builder.sql.Dialect;
import io.micronaut.data.repository.CrudRepository;

@JdbcRepository(dialect = Dialect.H2)
public interface Plan extends CrudRepository<Room, Long> {
  @Query("select count(*) from room where beds >= :guests")
  long sleeping(int guests);
}
