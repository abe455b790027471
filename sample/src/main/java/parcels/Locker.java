package parcels;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * A pick-up locker. It stores a deliberately slow hash of its PIN, and blocks after three misses.
 */
public final class Locker {
  public enum Answer {
    OPEN,
    WRONG_PIN,
    BLOCKED
  }

  private static final int ITERATIONS = 150_000;
  private static final int MAX_MISSES = 3;

  private final byte[] salt = new byte[16];
  private final byte[] expected;
  private int misses;

  public Locker(String pin) {
    if (!pin.matches("\\d{6}")) {
      throw new IllegalArgumentException("a PIN has six digits");
    }
    new SecureRandom().nextBytes(salt);
    expected = hash(pin);
  }

  public Answer enter(String pin) {
    if (misses == MAX_MISSES) {
      return Answer.BLOCKED;
    }
    if (MessageDigest.isEqual(expected, hash(pin))) {
      misses = 0;
      return Answer.OPEN;
    }
    misses++;
    return Answer.WRONG_PIN;
  }

  private byte[] hash(String pin) {
    try {
      return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec(pin.toCharArray(), salt, ITERATIONS, 256))
          .getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
