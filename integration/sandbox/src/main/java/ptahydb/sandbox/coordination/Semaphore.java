package ptahydb.sandbox.coordination;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.ABORTED;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import com.google.protobuf.ByteString;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import ptahydb.sandbox.core.Failure;
import tech.ydb.proto.coordination.SemaphoreDescription;
import tech.ydb.proto.coordination.SemaphoreSession;
import tech.ydb.proto.coordination.SessionRequest;

/** A semaphore: who holds it, who waits for it in order, and who watches it. */
final class Semaphore {

  /** A session's share, held or waited for, and the request that asked for it. */
  record Claim(long requestId, SemaphoreSession description) {}

  private final SemaphoreDescription.Builder state;
  private final SequencedMap<Session, Claim> owners = new LinkedHashMap<>();
  private final SequencedMap<Session, Claim> waiters = new LinkedHashMap<>();
  private final Map<Session, SessionRequest.DescribeSemaphore> watches = new HashMap<>();
  private long lastOrder;

  Semaphore(String name, long limit, ByteString data, boolean ephemeral) {
    state =
        SemaphoreDescription.newBuilder()
            .setName(name)
            .setLimit(limit)
            .setData(data)
            .setEphemeral(ephemeral);
  }

  boolean unused() {
    return owners.isEmpty() && waiters.isEmpty();
  }

  boolean ephemeral() {
    return state.getEphemeral();
  }

  /** Grants, denies or queues a request, and returns its claim if that now waits. */
  Optional<Claim> acquire(Session session, SessionRequest.AcquireSemaphore request) {
    Failure.refuseIf(
        request.getEphemeral() != ephemeral(),
        PRECONDITION_FAILED,
        "Semaphore ephemeral mode mismatch");
    Failure.refuseIf(
        Long.compareUnsigned(request.getCount(), state.getLimit()) > 0,
        BAD_REQUEST,
        "Cannot acquire more than allowed by the semaphore");
    Claim earlier = owners.getOrDefault(session, waiters.get(session));
    Failure.refuseIf(
        earlier != null
            && Long.compareUnsigned(request.getCount(), earlier.description.getCount()) > 0,
        BAD_REQUEST,
        "Increasing count is not allowed");
    var description =
        SemaphoreSession.newBuilder()
            .setOrderId(earlier == null ? ++lastOrder : earlier.description.getOrderId())
            .setSessionId(session.id())
            .setTimeoutMillis(request.getTimeoutMillis())
            .setCount(request.getCount())
            .setData(request.getData());
    var claim = new Claim(request.getReqId(), description.build());
    if (owners.containsKey(session)) {
      grant(session, claim);
    } else {
      abortWait(session);
      waiters.put(session, claim);
    }
    promote();
    if (request.getTimeoutMillis() == 0) {
      timeOut(session, claim);
    }
    return Optional.ofNullable(waiters.get(session));
  }

  /** Denies a claim, unless it has been granted or replaced since. */
  void timeOut(Session session, Claim claim) {
    if (waiters.remove(session, claim)) {
      session.send(Answers.acquired(claim.requestId, false));
      promote();
    }
  }

  boolean release(Session session) {
    abortWait(session);
    boolean waited = waiters.remove(session) != null;
    boolean owned = owners.remove(session) != null;
    if (owned) {
      notifyWatchers(false, true);
    }
    promote();
    return waited || owned;
  }

  void update(ByteString data) {
    state.setData(data);
    notifyWatchers(true, false);
  }

  void delete() {
    waiters.keySet().forEach(this::abortWait);
    waiters.clear();
    notifyWatchers(true, true);
  }

  /** Describes the semaphore. A session's new description ends its earlier watch. */
  SemaphoreDescription describe(Session session, SessionRequest.DescribeSemaphore request) {
    SessionRequest.DescribeSemaphore earlier = watches.remove(session);
    if (earlier != null) {
      session.send(Answers.changed(earlier.getReqId(), false, false));
    }
    if (request.getWatchData() || request.getWatchOwners()) {
      watches.put(session, request);
    }
    return state
        .clone()
        .setCount(taken())
        .addAllOwners(request.getIncludeOwners() ? descriptions(owners) : List.of())
        .addAllWaiters(request.getIncludeWaiters() ? descriptions(waiters) : List.of())
        .build();
  }

  private void promote() {
    for (var first = waiters.firstEntry(); first != null; first = waiters.firstEntry()) {
      if (Long.compareUnsigned(first.getValue().description.getCount(), state.getLimit() - taken())
          > 0) {
        return;
      }
      waiters.remove(first.getKey());
      grant(first.getKey(), first.getValue());
    }
  }

  private void grant(Session session, Claim claim) {
    owners.put(session, claim);
    session.send(Answers.acquired(claim.requestId, true));
    notifyWatchers(false, true);
  }

  private void abortWait(Session session) {
    Claim waiting = waiters.get(session);
    if (waiting != null) {
      var aborted = new Failure(ABORTED, "Operation superseded by another request");
      session.send(Answers.failed("acquire_semaphore", waiting.requestId, aborted));
    }
  }

  private void notifyWatchers(boolean dataChanged, boolean ownersChanged) {
    Map.copyOf(watches)
        .forEach((session, watch) -> {
          if ((dataChanged && watch.getWatchData()) || (ownersChanged && watch.getWatchOwners())) {
            watches.remove(session);
            session.send(Answers.changed(watch.getReqId(), dataChanged, ownersChanged));
          }
        });
  }

  private long taken() {
    return descriptions(owners).stream().mapToLong(SemaphoreSession::getCount).sum();
  }

  private static List<SemaphoreSession> descriptions(Map<Session, Claim> claims) {
    return claims.values().stream().map(Claim::description).toList();
  }
}
