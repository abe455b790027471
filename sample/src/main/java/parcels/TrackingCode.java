package parcels;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A code such as CP473124829DE: service, eight digits, a check digit and a country. */
public record TrackingCode(String service, int serial, String country) {
  private static final Pattern FORM = Pattern.compile("([A-Z]{2})(\\d{8})(\\d)([A-Z]{2})");
  private static final int[] WEIGHTS = {7, 9, 5, 3, 2, 4, 6, 8};

  public static TrackingCode parse(String text) {
    Matcher parts = FORM.matcher(text.replace(" ", "").toUpperCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException("not a tracking code: " + text);
    }
    TrackingCode code =
        new TrackingCode(parts.group(1), Integer.parseInt(parts.group(2)), parts.group(4));
    if (code.checkDigit() != Integer.parseInt(parts.group(3))) {
      throw new IllegalArgumentException("a digit is mistyped in " + text);
    }
    return code;
  }

  public int checkDigit() {
    int sum = 0;
    int digits = serial;
    for (int weight : WEIGHTS) {
      sum += weight * (digits % 10);
      digits /= 10;
    }
    return switch (sum % 11) {
      case 0 -> 5;
      case 1 -> 0;
      default -> 11 - sum % 11;
    };
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s%08d%d%s", service, serial, checkDigit(), country);
  }
}
