package ptahydb.plugin.bootstrap;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Notices a host that died without saying Shutdown. */
final class ParentWatch {
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private ParentWatch() {}

  /**
   * Asks who the parent is, since a new process could reuse the id. On Windows an orphan keeps its
   * parent's id, so that one must also live.
   */
  static boolean isParent(long pid) {
    return ProcessHandle.current()
        .parent()
        .filter(parent -> parent.pid() == pid && parent.isAlive())
        .isPresent();
  }

  static void start(long hostPid, Runnable whenOrphaned) {
    Thread.ofPlatform()
        .name("parent-watch")
        .daemon()
        .start(() -> {
          while (isParent(hostPid)) {
            LockSupport.parkNanos(INTERVAL.toNanos());
          }
          whenOrphaned.run();
        });
  }
}
