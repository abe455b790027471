package web;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Book {
  @Id long id;
  String title;
}
