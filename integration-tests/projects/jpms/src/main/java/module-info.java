module words {
  exports words;
}
