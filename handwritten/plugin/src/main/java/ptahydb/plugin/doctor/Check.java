package ptahydb.plugin.doctor;

import java.util.Locale;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** One line of a report. It is made of reasons, so it cannot hold a credential. */
record Check(Topic topic, Status status, Reason detail, Optional<Reason> fix) {
  /** In the order of a report. */
  enum Topic {
    ADDRESS,
    REACHABILITY,
    TLS,
    LOGIN,
    SERVER,
    CAPABILITIES,
    LOCKS,
    SCHEMA,
    HISTORY,
    LEFTOVERS
  }

  enum Status {
    OK,
    /** Ptah's commands work, and something deserves a look. */
    WARNING,
    /** Some command of Ptah's will fail. */
    PROBLEM,
    SKIPPED
  }

  static Check ok(Topic topic, Reason detail) {
    return new Check(topic, Status.OK, detail, Optional.empty());
  }

  static Check warning(Topic topic, Reason detail, Reason fix) {
    return new Check(topic, Status.WARNING, detail, Optional.of(fix));
  }

  static Check problem(Topic topic, Reason detail, Reason fix) {
    return new Check(topic, Status.PROBLEM, detail, Optional.of(fix));
  }

  static String key(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
