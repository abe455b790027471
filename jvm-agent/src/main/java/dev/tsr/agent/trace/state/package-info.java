/**
 * Finds out what each test leaves changed in memory.
 *
 * <p>A root is a static field of the project, or a singleton of a shared Spring context. Each
 * object that a root reaches has a snapshot. Between two stretches of work, {@link
 * dev.tsr.agent.trace.state.StateWatch} compares the snapshots of the roots that the stretch can
 * have reached. So it doesn't matter whose code made a change, the project's, a library's or
 * reflection, and a change that was undone is none.
 */
package dev.tsr.agent.trace.state;
