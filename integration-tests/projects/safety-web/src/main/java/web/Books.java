package web;

import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface Books extends CrudRepository<Book, Long> {
  @Query("select min(b.title) from Book b")
  String firstTitle();
}
