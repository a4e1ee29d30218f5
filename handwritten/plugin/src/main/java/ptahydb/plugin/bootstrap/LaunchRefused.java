package ptahydb.plugin.bootstrap;

/** The process was not started the way a host starts it. */
public final class LaunchRefused extends Exception {
  LaunchRefused(String cause) {
    super(cause);
  }
}
