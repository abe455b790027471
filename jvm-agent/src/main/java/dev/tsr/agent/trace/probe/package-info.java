/**
 * Puts tsr's own probe into the project's methods.
 *
 * <p>{@code TsrProbe} is defined in {@code java.lang} at start, so every loader and module sees it,
 * and a probed class gains no member. The agent's transformer runs after JaCoCo's and AspectJ's, so
 * class ids stay as they are.
 *
 * <p>Each method begins with {@code TsrProbe.hit(slot)}, which reads one flag. A slot's first hit
 * sets the flag, stamps the slot with a clock, and moves it to the front of a list. A scope begins
 * by clearing the flags that are set and noting the clock; its slots are the front of the list. So
 * scopes can overlap, and nothing scans all slots. Slots go by name, so a class that is
 * retransformed or loaded twice keeps them.
 *
 * <p>Entry probes are patched into the bytes. ASM reads only the initialisers and memos, which get
 * calls at entry and at each way out. After 20,000 scopes in one test, a memo stops clearing the
 * flags, and gets all that the test entered if it then still computes a value.
 *
 * <p>A library's methods begin with {@code TsrProbe.enter}, which reads one flag for the method and
 * one for its jar. They are patched here and not ahead of time, since JaCoCo instruments libraries
 * too, and its bytes are known only now.
 *
 * <p>Each of JaCoCo's probes is mirrored by a hit of a slot of kind {@code probe}, whose {@code
 * member} has the class's id in hexadecimal, its count of probes and the probe's number, with
 * spaces between.
 */
package dev.tsr.agent.trace.probe;
