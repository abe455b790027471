package lost;

class Parcel implements Cloneable {
  int grams() {
    return 20;
  }
}
