package greet;

public class Language {
  final String hello;

  Language(String hello) {
    this.hello = hello;
  }
}
