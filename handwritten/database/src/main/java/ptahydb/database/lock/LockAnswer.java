package ptahydb.database.lock;

import ptahydb.kernel.Reason;

/** Where a lock handle stands. */
public sealed interface LockAnswer {
  record Held() implements LockAnswer {}

  record Released() implements LockAnswer {}

  /** Another session holds the lock. */
  record Busy() implements LockAnswer {}

  /** The handle certainly holds nothing, and never will. */
  record NotAcquired(Reason reason) implements LockAnswer {}

  /** The handle held the lock and can no longer prove that it does. */
  record Lost(Reason reason) implements LockAnswer {}

  /** The server may hold the lock for this handle until the lease runs out. */
  record Unknown(Reason reason) implements LockAnswer {}
}
