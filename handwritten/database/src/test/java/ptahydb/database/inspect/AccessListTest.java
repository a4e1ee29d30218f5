package ptahydb.database.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.TextFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.engine.access.GrantTarget;
import ptahydb.kernel.SchemePath;
import ptahydb.wire.ydb.scheme.Entry;

/** Which entries YDB gave an object with its creation, so that no plan revokes them. */
class AccessListTest {
  private static final String DESCRIBE = "permission_names: 'ydb.granular.describe_schema'";
  private static final String SELECT = "permission_names: 'ydb.granular.select_row'";
  private static final String HELD =
      "permissions {subject: 'both' %2$s %1$s} permissions {subject: 'lister' %1$s} permissions {subject: 'writer' %1$s}"
          .formatted(DESCRIBE, SELECT);

  @Test
  void theDefaultPoolComesWithOneEntryOfTwoPermissions() throws TextFormat.ParseException {
    assertThat(implicit(GrantTarget.POOL, "default")).containsExactly("both", "both");
    assertThat(implicit(GrantTarget.POOL, "other")).isEmpty();
  }

  @Test
  void aSecretComesWithTheRightToDescribeForWhoeverHasItAbove() throws TextFormat.ParseException {
    assertThat(implicit("secret", "s")).containsExactly("lister");
    assertThat(implicit("topic", "s")).isEmpty();
  }

  private static List<String> implicit(String kind, String name) throws TextFormat.ParseException {
    Entry directory =
        TextFormat.parse(
            """
            effective_permissions {subject: 'lister' permission_names: 'ydb.generic.list'}
            effective_permissions {subject: 'writer' permission_names: 'ydb.generic.write'}
            """,
            Entry.class);
    var target = new GrantTarget(kind, SchemePath.of(name));
    return AccessList.of(target, TextFormat.parse(HELD, Entry.class), () -> directory)
        .entries()
        .stream()
        .filter(AccessList.Held::implicit)
        .map(AccessList.Held::subject)
        .toList();
  }
}
