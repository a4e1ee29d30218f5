package ptahydb.plugin.transport;

import static ptahydb.kernel.Reason.number;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Refusal;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;

/** {@code transport.shared-coverage}: a list of coverage kinds travels once in a message. */
final class SharedCoverage {
  private static final Occurrences<ComparisonCoverage> COVERAGES =
      new Occurrences<>(ComparisonCoverage.class, ComparisonCoverage.getDescriptor());

  private SharedCoverage() {}

  static <M extends Message> M resolve(M message) {
    // Two passes, because the host may define a key in a later field than the one that uses it.
    Map<Integer, ComparisonCoverage> definitions = new HashMap<>();
    COVERAGES.forEach(message, coverage -> collect(coverage, definitions));
    return COVERAGES.replace(message, coverage -> restore(coverage, definitions));
  }

  static <M extends Message> M share(M message) {
    Map<List<ComparisonKindCoverage>, Integer> keys = new HashMap<>();
    return COVERAGES.replace(
        message,
        coverage -> {
          if (coverage.getKindsCount() == 0) {
            return coverage;
          }
          int next = keys.size() + 1;
          Integer earlier = keys.putIfAbsent(coverage.getKindsList(), next);
          return earlier == null
              ? coverage.toBuilder().setKindsKey(next).build()
              : coverage.toBuilder().clearKinds().setKindsOf(earlier).build();
        });
  }

  private static void collect(
      ComparisonCoverage coverage, Map<Integer, ComparisonCoverage> definitions) {
    if (coverage.getKindsOf() != 0 && coverage.getKindsCount() != 0) {
      throw Refusal.invalid(
          "a coverage lists kinds and also takes those of key %s", key(coverage.getKindsOf()));
    }
    int key = coverage.getKindsKey();
    if (key == 0) {
      return;
    }
    if (coverage.getKindsCount() == 0) {
      throw Refusal.invalid("coverage key %s is defined with no kinds", key(key));
    }
    if (definitions.put(key, coverage) != null) {
      throw Refusal.invalid("coverage key %s is defined twice", key(key));
    }
  }

  private static ComparisonCoverage restore(
      ComparisonCoverage coverage, Map<Integer, ComparisonCoverage> definitions) {
    if (coverage.getKindsOf() == 0) {
      return coverage.getKindsKey() == 0 ? coverage : coverage.toBuilder().clearKindsKey().build();
    }
    ComparisonCoverage definition = definitions.get(coverage.getKindsOf());
    if (definition == null) {
      throw Refusal.invalid("coverage key %s is used but not defined", key(coverage.getKindsOf()));
    }
    return coverage.toBuilder().clearKindsOf().addAllKinds(definition.getKindsList()).build();
  }

  private static Mention key(int key) {
    return number(Integer.toUnsignedLong(key));
  }
}
