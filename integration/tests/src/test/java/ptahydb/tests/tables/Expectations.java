package ptahydb.tests.tables;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the manual promises of a table after a plan and after its reverse, checked on facts. */
final class Expectations {
  /** Settings that stay as they are held where a declaration leaves them out. */
  private static final Pattern KEPT =
      Pattern.compile(
          ".*(auto_partitioning_.*|read_replicas_settings|key_bloom_filter|\\.data|compression|cache_mode|hash_columns)");

  private static final Set<String> LAYOUTS = Set.of("uniform_partitions", "partition_at_keys");

  private Expectations() {}

  /** The table holds what is declared, keeps the settings left out, and has nothing else. */
  static void converged(Facts before, Facts declared, Facts after) {
    for (String name : declared.differences(after)) {
      String expected = declared.get(name);
      if (LAYOUTS.contains(name) || (name.endsWith("nullable_key") && heldNotNull(before, name))) {
        continue;
      }
      if (expected.isEmpty() && name.contains(".identity_")) {
        expected = "1";
      } else if (expected.isEmpty() && KEPT.matcher(name).matches()) {
        if (!keeps(before, declared, name)) {
          continue;
        }
        expected = before.get(name);
      }
      assertThat(after.get(name)).as(name).isEqualTo(expected);
    }
    for (String name : before.differences(after)) {
      if (KEPT.matcher(name).matches() && !declared.has(name) && keeps(before, declared, name)) {
        assertThat(after.get(name))
            .as("%s, which is not declared", name)
            .isEqualTo(before.get(name));
      }
    }
    if (!declared.has(Facts.MIN) && LAYOUTS.stream().anyMatch(declared::has)) {
      String partitions =
          declared.has("uniform_partitions") ? declared.get("uniform_partitions") : "3";
      assertThat(after.get(Facts.MIN)).as("the minimum that the layout sets").isEqualTo(partitions);
    }
  }

  /** The table is as it was, but for what YDB cannot take back and the reverse says it keeps. */
  static void restored(Facts before, Facts after, List<String> down) {
    for (String name : before.differences(after)) {
      boolean irremovable =
          name.endsWith(Facts.MAX)
              || (name.startsWith("column_families.") && !name.endsWith(".fields"));
      assertThat(before.get(name).isEmpty() && irremovable)
          .as("%s was '%s' and is '%s' after the reverse", name, before.get(name), after.get(name))
          .isTrue();
      // A family that never had a cache mode behaves as a regular one.
      if (!after.get(name).equals("regular")) {
        assertThat(down)
            .as("the reverse, which leaves %s", name)
            .anyMatch(line -> line.contains("Recovery limit:"));
      }
    }
  }

  /** A key that is held NOT NULL may stay so: only a rebuild for another reason could change it. */
  private static boolean heldNotNull(Facts before, String name) {
    return before.has("primary_key") && !before.has(name);
  }

  /** Whether the fact's owner lives on, and no declared setting decides the fact. */
  private static boolean keeps(Facts before, Facts declared, String name) {
    String owner = name.substring(0, name.lastIndexOf('.') + 1);
    boolean replaced =
        owner.startsWith("indexes.")
            && Stream.of("fields", "include", "type", "unique")
                .anyMatch(part -> !before.get(owner + part).equals(declared.get(owner + part)));
    boolean decided =
        (name.endsWith(Facts.SIZE)
                && declared.has(owner + Facts.BY_SIZE)
                && !declared.get(owner + Facts.BY_SIZE).equals(before.get(owner + Facts.BY_SIZE)))
            || (name.endsWith(Facts.BY_SIZE) && declared.has(owner + Facts.SIZE))
            || (name.equals(Facts.MIN) && LAYOUTS.stream().anyMatch(declared::has));
    return before.has(owner) && !replaced && !decided;
  }
}
