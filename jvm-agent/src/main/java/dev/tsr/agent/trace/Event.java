package dev.tsr.agent.trace;

import java.util.Collection;

/** One line of the trace. It loads no class as it is built, so any hook can make one. */
public final class Event {
  private final StringBuilder json = new StringBuilder(128);

  public Event(String kind) {
    json.append("{\"event\":\"").append(kind).append('"');
  }

  /** Adds a text, unless it is null. */
  public Event with(String field, String text) {
    if (text != null) {
      name(field);
      quote(text);
    }
    return this;
  }

  public Event with(String field, long number) {
    name(field).append(number);
    return this;
  }

  public Event with(String field, boolean value) {
    name(field).append(value);
    return this;
  }

  Event with(String field, int[] numbers) {
    name(field).append('[');
    for (int i = 0; i < numbers.length; i++) {
      (i == 0 ? json : json.append(',')).append(numbers[i]);
    }
    json.append(']');
    return this;
  }

  /** Adds texts, unless there are none. */
  Event with(String field, Collection<String> texts) {
    if (!texts.isEmpty()) {
      name(field);
      char separator = '[';
      for (String text : texts) {
        json.append(separator);
        quote(text);
        separator = ',';
      }
      json.append(']');
    }
    return this;
  }

  /** Adds {@code true}, or nothing. */
  public Event flag(String field, boolean set) {
    return set ? with(field, true) : this;
  }

  String line() {
    return json.append("}\n").toString();
  }

  private StringBuilder name(String field) {
    return json.append(",\"").append(field).append("\":");
  }

  private void quote(String text) {
    json.append('"');
    int plain = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        json.append(text, plain, i).append(c < 0x10 ? "\\u000" : "\\u00");
        json.append(Integer.toHexString(c));
        plain = i + 1;
      }
    }
    json.append(plain == 0 ? text : text.substring(plain)).append('"');
  }
}
