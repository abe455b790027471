package hotel;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
public class Room extends PanacheEntityBase {
  @Id public long id;
  public String name;
  public int beds;

  static long sleeping(int guests) {
    return count("beds >= ?1", guests);
  }
}
