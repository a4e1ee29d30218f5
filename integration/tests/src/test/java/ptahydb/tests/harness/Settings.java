package ptahydb.tests.harness;

import java.util.Optional;

/** The environment variables that steer the live tests. An empty one counts as unset. */
final class Settings {
  private Settings() {}

  static Optional<String> get(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
  }
}
