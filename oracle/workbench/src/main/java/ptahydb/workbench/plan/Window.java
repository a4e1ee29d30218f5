package ptahydb.workbench.plan;

import java.util.Locale;

/** A stretch of the host's sequence, between two marker steps, in which provider steps may run. */
enum Window {
  LIFECYCLE_OPERATIONS,
  PREREQUISITE_CREATIONS,
  TYPE_CREATIONS,
  FEATURE_CREATIONS,
  DEPENDENT_OPERATIONS,
  FEATURE_REMOVALS,
  TYPE_REMOVALS,
  PREREQUISITE_REMOVALS;

  String opening() {
    return "common/" + label();
  }

  String closing() {
    return "common/after-" + label();
  }

  private String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
