package dev.tsr.agent.trace;

import dev.tsr.agent.trace.boot.TsrProbe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/**
 * The scopes of work that is done once: static initialisers and memos. Probed code opens and closes
 * them by the number of their site. One that a full stack keeps from closing stays open until
 * {@link #endStretch}.
 */
public final class SharedWork {
  public static final String INITIALISER = "<clinit>()V";

  /** How often a site may clear the probe in one stretch. After that it gets all of the stretch. */
  private static final int EXACT_SCOPES = 20_000;

  private final Slots slots;
  private final Map<String, Site> byName = new HashMap<>();
  private final List<Site> changed = new ArrayList<>();
  private final List<Visit> watched = new ArrayList<>();
  private volatile Site[] sites = new Site[256];

  private StateObserver state;
  private long stretchStart;

  SharedWork(Slots slots) {
    this.slots = slots;
    // Loads these classes now, and not in the depths of a test's stack.
    new Visit(new Site(0, "", "", true, 0)).site.hit.add(0);
    TsrProbe.connect(new Call(Call.OPEN), new Call(Call.STORE), new Call(Call.CLOSE));
  }

  /** Says who is told of what initialisers and memos make, before any class has probes. */
  public void connect(StateObserver observer) {
    state = observer;
  }

  /** The site that spans a method. Unless it counts {@code always}, it needs a store. */
  public synchronized int site(String className, String member, boolean always) {
    String key = className + '.' + member;
    Site site = byName.get(key);
    if (site == null) {
      int own = slots.of("method", className, member, null);
      site = new Site(byName.size(), className, member, always, own);
      Site[] all = site.number < sites.length ? sites : Arrays.copyOf(sites, 2 * sites.length);
      all[site.number] = site;
      sites = all;
      byName.put(key, site);
    }
    return site.number;
  }

  private void open(Visit visit) {
    if (!visit.isWatched) {
      watch(visit);
    }
    if (visit.depth == 0) {
      Site site = visit.site;
      visit.isExact = site.exactLeft > 0;
      site.exactLeft -= visit.isExact ? 1 : 0;
      visit.tick = visit.isExact ? TsrProbe.mark() : stretchStart;
      visit.counts = site.always;
    }
    visit.depth++;
  }

  private void close(Visit visit, Object result) {
    if (visit.depth != 1) {
      visit.depth = Math.max(0, visit.depth - 1);
      return;
    }
    Site site = visit.site;
    if (visit.counts && visit.isExact && (visit.tick != TsrProbe.now() || !site.hasCounted)) {
      collect(visit);
    }
    visit.isOwed |= visit.counts && !visit.isExact;
    visit.depth = 0;
    if (site.member.equals(INITIALISER)) {
      state.initialised(site.className, result);
    } else if (visit.counts) {
      state.kept(result);
    }
  }

  private synchronized void watch(Visit visit) {
    watched.add(visit);
    visit.depth = 0;
    visit.isWatched = true;
    if (visit.site.visitors++ == 0) {
      visit.site.exactLeft = EXACT_SCOPES;
    }
  }

  private synchronized void collect(Visit visit) {
    Site site = visit.site;
    if (!site.isChanged) {
      changed.add(site);
      site.isChanged = true;
    }
    site.hit.add(site.own);
    site.hit.addAll(TsrProbe.since(visit.tick));
    visit.isOwed = false;
    site.hasCounted = true;
  }

  /**
   * Collects the scopes that this thread left open, or that any did if {@code noTestRuns}. One that
   * is in fact still running is collected again when it closes.
   */
  synchronized void endStretch(boolean noTestRuns) {
    int kept = 0;
    for (int i = 0; i < watched.size(); i++) {
      Visit visit = watched.get(i);
      if (noTestRuns || visit.thread == Thread.currentThread()) {
        collectIfOpen(visit);
        visit.isWatched = false;
        visit.site.visitors--;
      } else {
        watched.set(kept++, visit);
      }
    }
    while (watched.size() > kept) {
      watched.remove(watched.size() - 1);
    }
    stretchStart = noTestRuns ? TsrProbe.mark() : stretchStart;
  }

  private void collectIfOpen(Visit visit) {
    if (visit.isOwed || visit.depth > 0 && visit.counts) {
      collect(visit);
    }
  }

  /** Writes what the scopes have gained, those that are still open included. */
  synchronized void write(Trace trace) {
    for (Visit visit : watched) {
      collectIfOpen(visit);
    }
    for (Site site : changed) {
      site.isChanged = false;
      if (site.hit.hasNew()) {
        boolean isMemo = !site.member.equals(INITIALISER);
        Event event = new Event(isMemo ? "memo" : "initialiser").with("name", site.className);
        trace.add(event.with("member", isMemo ? site.member : null), site.hit);
      }
    }
    changed.clear();
  }

  /** One of the probe's three calls. A lambda would be slower to start. */
  private final class Call implements ObjIntConsumer<Object> {
    static final int OPEN = 0;
    static final int STORE = 1;
    static final int CLOSE = 2;

    private final int kind;

    Call(int kind) {
      this.kind = kind;
    }

    @Override
    public void accept(Object object, int site) {
      Visit visit = sites[site].visit();
      if (kind == STORE) {
        visit.counts = true;
      } else if (kind == CLOSE) {
        close(visit, object);
      } else if (object == null || visit.depth > 0 || state.isShared(object)) {
        // The memo of an object that no root holds ends with its test.
        open(visit);
      }
    }
  }

  private static final class Site {
    final int number;
    final String className;
    final String member;
    final boolean always;
    final int own;
    final SlotSet hit = new SlotSet();
    final ThreadLocal<Visit> others = new ThreadLocal<>();
    Visit first;
    int visitors;
    int exactLeft;
    boolean isChanged;
    boolean hasCounted;

    Site(int number, String className, String member, boolean always, int own) {
      this.number = number;
      this.className = className;
      this.member = member;
      this.always = always;
      this.own = own;
    }

    /** Most sites know one thread only, which so needs no lookup. */
    Visit visit() {
      Visit visit = first;
      if (visit != null && visit.thread == Thread.currentThread()) {
        return visit;
      }
      visit = others.get();
      return visit != null ? visit : arrive();
    }

    private synchronized Visit arrive() {
      Visit visit = new Visit(this);
      if (first == null) {
        first = visit;
        others.remove();
      } else {
        others.set(visit);
      }
      return visit;
    }
  }

  /** One thread's calls of one site. */
  private static final class Visit {
    final Thread thread = Thread.currentThread();
    final Site site;
    volatile boolean isWatched;
    int depth;
    long tick;
    boolean counts;
    boolean isExact;

    /** Whether calls that counted are yet to be collected, with all of their stretch. */
    boolean isOwed;

    Visit(Site site) {
      this.site = site;
    }
  }
}
