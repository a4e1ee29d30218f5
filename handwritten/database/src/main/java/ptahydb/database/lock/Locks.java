package ptahydb.database.lock;

import static ptahydb.kernel.Reason.number;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import ptahydb.database.connection.Clock;
import ptahydb.database.connection.Connection;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/** The locks of one session, each under a single-use handle that the host names. */
public final class Locks implements AutoCloseable {
  private static final int MAX_HANDLES = 1024;

  private final Guard guard = new Guard();
  private final Handle.Shared shared;
  private final Map<String, Handle> handles = new HashMap<>();

  /**
   * The handles that found their lock busy, oldest first. They hold nothing, and give way to new
   * ones: Ptah takes a handle every 50 ms while it waits, and would use them all up in a minute.
   */
  private final SequencedSet<String> busy = new LinkedHashSet<>();

  public Locks(Connection connection, String root, Clock clock, BooleanSupplier inTransaction) {
    var node = new LockNode(connection, root);
    shared =
        new Handle.Shared(
            connection, node, clock, guard, new Semaphore(Handle.MAX_HELD), inTransaction);
  }

  public Guard guard() {
    return guard;
  }

  /** Makes one attempt, which never waits for another holder. */
  public LockAnswer acquire(String handle, String name) {
    LockAnswer answer =
        reserve(handle, name)
            .map(Handle::acquire)
            .orElseGet(() ->
                new LockAnswer.NotAcquired(
                    Reason.of("the session has used its %s lock attempts", number(MAX_HANDLES))));
    if (answer instanceof LockAnswer.Busy) {
      noteBusy(handle);
    }
    return answer;
  }

  public LockAnswer check(String handle, String name) {
    return find(handle, name).map(Handle::check).orElseGet(Handle::unused);
  }

  /** Releasing an unused handle uses it up, so an acquisition that arrives late takes nothing. */
  public LockAnswer release(String handle, String name) {
    return reserve(handle, name).map(Handle::release).orElseGet(Handle::unused);
  }

  /** Releases every lock, and refuses, each time it is called, if one may still be held. */
  @Override
  public void close() {
    List<Handle> all;
    synchronized (this) {
      guard.fence(Reason.of("it is closed"));
      all = List.copyOf(handles.values());
    }
    for (LockAnswer answer : all.stream().map(Handle::release).toList()) {
      if (answer instanceof LockAnswer.Unknown(var reason)) {
        throw new Refusal(Refusal.Kind.UNAVAILABLE, reason);
      }
    }
  }

  private synchronized void noteBusy(String handle) {
    busy.add(handle);
  }

  private synchronized Optional<Handle> reserve(String handle, String name) {
    if (handles.size() == MAX_HANDLES && !handles.containsKey(handle) && !busy.isEmpty()) {
      handles.remove(busy.removeFirst());
    }
    if (handles.size() < MAX_HANDLES) {
      handles.computeIfAbsent(handle, _ -> new Handle(name, shared));
    }
    return find(handle, name);
  }

  private synchronized Optional<Handle> find(String handle, String name) {
    Handle found = handles.get(handle);
    if (found != null && !found.isFor(name)) {
      throw Refusal.invalid("the lock handle belongs to a lock of another name");
    }
    return Optional.ofNullable(found);
  }
}
