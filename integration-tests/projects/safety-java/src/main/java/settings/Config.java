package settings;

import java.util.Properties;

class Config {
  static final int PORT = Integer.getInteger("shop.port", 80);

  static boolean isOpen() {
    return true;
  }

  static Properties withDefaults() {
    return new Properties(System.getProperties());
  }

  static Properties copied() {
    Properties copy = new Properties();
    copy.putAll(System.getProperties());
    return copy;
  }
}
