package heirs;

class LargeTest extends Contract {
  @Override
  int size() {
    return Sizes.large();
  }
}
