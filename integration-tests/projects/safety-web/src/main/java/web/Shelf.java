package web;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/shelf")
class Shelf {
  private final Books books;

  Shelf(Books books) {
    this.books = books;
  }

  @GetMapping("/{which}")
  String title(@PathVariable("which") String which) {
    return which + ": " + books.firstTitle();
  }
}
