package ptahydb.database.session;

import static ptahydb.kernel.Reason.number;

import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import ptahydb.database.connection.Address;
import ptahydb.database.connection.Clock;
import ptahydb.kernel.Refusal;

/** The sessions of one provider process. The YDB SDK stays unloaded until the first one opens. */
public final class Sessions implements AutoCloseable {
  /** A closed session is kept for the answer to a repeated close, so the count is for life. */
  private static final int LIMIT = 1024;

  private final Map<String, String> environment;
  private final Clock clock;
  private final Semaphore handles = new Semaphore(LIMIT);
  private final Map<String, Session> sessions = new ConcurrentHashMap<>();
  private final Set<String> closed = ConcurrentHashMap.newKeySet();

  public Sessions(Map<String, String> environment, Clock clock) {
    this.environment = environment;
    this.clock = clock;
  }

  public String open(Address address) {
    return open(address, false);
  }

  /**
   * Opens a session, making its dev realm if that is missing. The id is random, so that no other
   * process takes it.
   */
  public String open(Address address, boolean trusted) {
    if (!handles.tryAcquire()) {
      throw Refusal.precondition(
          "this provider process has opened its %s sessions; start another", number(LIMIT));
    }
    Session session;
    try {
      session = entered(Session.open(address, trusted, environment, clock));
    } catch (RuntimeException failure) {
      handles.release();
      throw failure;
    }
    String id = UUID.randomUUID().toString();
    sessions.put(id, session);
    return id;
  }

  private static Session entered(Session session) {
    try {
      session.realm().ifPresent(realm -> realm.makeOn(session.connection()));
      return session;
    } catch (RuntimeException failure) {
      session.close();
      throw failure;
    }
  }

  public Session get(String id) {
    Session session = getEvenIfClosed(id);
    if (closed.contains(id)) {
      throw Refusal.precondition("the session is closed");
    }
    return session;
  }

  /** For cleanup, whose answers outlive the session. */
  public Session getEvenIfClosed(String id) {
    if (id.isEmpty()) {
      throw Refusal.invalid("the request names no session");
    }
    Session session = sessions.get(id);
    if (session == null) {
      throw Refusal.precondition("this provider process never opened the session");
    }
    return session;
  }

  /** Closes a session. An id that was never opened leaves nothing to do. */
  public void close(String id) {
    Session session = sessions.get(id);
    if (session != null) {
      closed.add(id);
      session.close();
    }
  }

  /** Closes what the host left open. */
  @Override
  public void close() {
    for (String id : sessions.keySet()) {
      try {
        close(id);
      } catch (Refusal _) {
        // Nobody is left to tell, and YDB ends an abandoned lease by itself.
      }
    }
  }
}
