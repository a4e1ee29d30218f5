package ptahydb.workbench.host;

import java.util.List;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.TreeSet;
import java.util.function.Predicate;
import ptahydb.workbench.Failure;

/** The capability names that Ptah knows, and the combinations of them that it accepts. */
final class CapabilityVocabulary {
  private static final ResourceBundle NEEDS =
      ResourceBundle.getBundle("ptahydb.workbench.host.capabilities");
  private static final List<String> REFERENCE_POLICIES =
      List.of(
          "foreign_keys_create_backing_index",
          "foreign_keys_require_indexed_reference",
          "foreign_keys_require_unique_reference");

  private CapabilityVocabulary() {}

  static void check(String holder, Map<String, Boolean> stated) {
    Predicate<String> on = name -> stated.getOrDefault(name, false);
    for (String name : new TreeSet<>(stated.keySet())) {
      if (!NEEDS.containsKey(name)) {
        throw Failure.rejected("%s states the unknown capability %s", holder, name);
      }
      String needed = NEEDS.getString(name);
      if (on.test(name) && !needed.isEmpty() && !on.test(needed)) {
        throw Failure.rejected("%s has %s without %s", holder, name, needed);
      }
    }
    if (on.test("enum_inline_column") && on.test("enum_custom_type")) {
      throw Failure.rejected("%s has both enum_inline_column and enum_custom_type", holder);
    }
    if (on.test("foreign_keys") && REFERENCE_POLICIES.stream().filter(on).count() != 1) {
      throw Failure.rejected(
          "%s has foreign_keys without exactly one of %s", holder, REFERENCE_POLICIES);
    }
  }
}
