package ptahydb.database.lock;

import io.grpc.Context;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ptahydb.database.connection.Tasks;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;

/**
 * Lets a session write only while it holds every lock it took. One loss stops it for good, since
 * another run may have changed the database since. A session that took no lock writes freely.
 */
public final class Guard {
  private final Set<Lease> leases = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Reason> fence = new AtomicReference<>();

  Guard() {}

  /** Confirms every lock with the server, or refuses. */
  public void check() {
    verify(List.copyOf(leases), Guard::confirmed);
  }

  /**
   * Confirms every lock, then runs a write that is cancelled if one is lost. Calls that the write
   * makes on other threads are not guarded.
   *
   * @throws Refusal if nothing was sent
   */
  public WriteOutcome write(Supplier<WriteOutcome> write) {
    List<Lease> guarding = List.copyOf(leases);
    verify(guarding, Guard::confirmed);
    return guarded(guarding, write);
  }

  /** One write, for which the locks are being confirmed already. */
  public interface Ready {
    WriteOutcome write(Supplier<WriteOutcome> write);
  }

  /**
   * The same as {@link #write}, but asks the server now, so that its answer arrives during the read
   * that comes before the write.
   */
  public Ready prepare() {
    List<Lease> guarding = List.copyOf(leases);
    Future<Boolean> confirmed = Tasks.start(() -> guarding.stream().allMatch(Guard::confirmed));
    return write -> {
      verify(guarding, lease -> Tasks.result(confirmed) && lease.holds());
      return guarded(guarding, write);
    };
  }

  private static boolean confirmed(Lease lease) {
    return lease.verify() instanceof LockAnswer.Held;
  }

  private WriteOutcome guarded(List<Lease> guarding, Supplier<WriteOutcome> write) {
    WriteOutcome outcome = cancelledWith(guarding, write);
    if (outcome instanceof WriteOutcome.Refused || guarding.stream().allMatch(Lease::holds)) {
      return outcome;
    }
    return new WriteOutcome.Unknown(
        Reason.of(
            "the write may have been applied without the lock: %s",
            fence().orElse(Reason.of("the lock was released meanwhile"))),
        Optional.empty());
  }

  private void verify(List<Lease> guarding, Predicate<Lease> isHeld) {
    refuseIfFenced();
    boolean held = guarding.stream().allMatch(isHeld);
    refuseIfFenced();
    if (!held) {
      throw Refusal.precondition("a lock of the session was released while a write was starting");
    }
  }

  private WriteOutcome cancelledWith(List<Lease> guarding, Supplier<WriteOutcome> write) {
    Context.CancellableContext call = Context.current().withCancellation();
    Context.CancellationListener cancel = _ -> call.cancel(null);
    guarding.forEach(lease -> lease.tenure().addListener(cancel, Runnable::run));
    Context outer = call.attach();
    try {
      return write.get();
    } catch (Refusal refusal) {
      // The loss says more than the cancellation it caused.
      refuseIfFenced();
      throw refusal;
    } finally {
      call.detachAndCancel(outer, null);
      guarding.forEach(lease -> lease.tenure().removeListener(cancel));
    }
  }

  void refuseIfFenced() {
    Optional<Reason> reason = fence();
    if (reason.isPresent()) {
      throw Refusal.precondition("this session may write no more: %s", reason.get());
    }
  }

  private Optional<Reason> fence() {
    return Optional.ofNullable(fence.get());
  }

  /** Stops the session's writes. The first reason is the one that stays. */
  void fence(Reason reason) {
    fence.compareAndSet(null, reason);
  }

  void add(Lease lease) {
    leases.add(lease);
  }

  void remove(Lease lease) {
    leases.remove(lease);
  }
}
