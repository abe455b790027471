package parcels;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parcels.Locker.Answer;

class LockerTest {
  private static final String PIN = "204816";

  private static List<Answer> answersTo(String... pins) {
    return Stream.of(pins).map(new Locker(PIN)::enter).toList();
  }

  @Test
  void theRightPinOpens() {
    assertEquals(List.of(Answer.OPEN), answersTo(PIN));
  }

  @Test
  void aWrongPinDoesNot() {
    assertEquals(List.of(Answer.WRONG_PIN), answersTo("000000"));
  }

  @Test
  void threeMissesBlockEvenTheRightPin() {
    assertEquals(Answer.BLOCKED, answersTo("000000", "111111", "222222", PIN).get(3));
  }

  @Test
  void openingForgetsEarlierMisses() {
    assertEquals(Answer.OPEN, answersTo("000000", "111111", PIN, "222222", PIN).get(4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"104816", "204817", "618402", "20481"})
  void aNearMissIsStillAMiss(String pin) {
    assertEquals(List.of(Answer.WRONG_PIN), answersTo(pin));
  }

  @Test
  void aShortPinCannotBeSet() {
    assertThrows(IllegalArgumentException.class, () -> new Locker("1234"));
  }
}
