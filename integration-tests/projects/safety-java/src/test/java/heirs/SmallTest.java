package heirs;

class SmallTest extends Contract {
  @Override
  int size() {
    return Sizes.small();
  }
}
