package ptahydb.tests.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.reverse.GeneratedMigration;

/** A rebuilt table keeps its grants, less and plus the plan's own, directly and from a file. */
class RebuildGrantsTest {
  private static final String SCHEMA =
      "CREATE TABLE t (id Int32 NOT NULL, %s, PRIMARY KEY (id)); CREATE GROUP g; GRANT LIST, %s ON t TO g;";
  private static final String FIRST = SCHEMA.formatted("n Int32, old Utf8", "INSERT");
  private static final String OUTSIDER = "o'brien@ldap ydb.generic.read";

  @AutoClose private Rig rig;

  /** A dropped column puts the rebuild's last step behind the plan's grants. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          26.2.1.14 | false | n Int64, old Utf8
          26.2.1.14 | false | n Int64, added Utf8
          26.2.1.14 | true  | n Int64, old Utf8
          25.1.4.7  | true  | n Int64, added Utf8
          """)
  void keepsThem(String version, boolean fromFile, String columns) {
    rig = new Rig(version);
    rig.apply(FIRST);
    rig.operator.run("GRANT SELECT ON `/local/t` TO `o'brien@ldap`");
    String second = SCHEMA.formatted(columns, "ERASE ROW");
    GeneratedMigration files =
        GeneratedMigration.of(rig.target(), rig.load(second), rig.read(), true);

    if (fromFile) {
      rig.run(files.up());
    } else {
      rig.rebuild(second);
    }

    assertThat(grants())
        .containsExactlyInAnyOrder(OUTSIDER, "g ydb.generic.list", "g ydb.granular.erase_row");
    assertThat(String.join("\n", files.up()))
        .containsPattern(
            "DROP TABLE `__ptah_replaced_t`;\nGRANT 'ydb.generic.list' ON `(/local/)?t` TO `g`;\nGRANT");

    rig.run(files.down());
    assertThat(grants())
        .containsExactlyInAnyOrder(OUTSIDER, "g ydb.generic.list", "g ydb.generic.write");
  }

  private List<String> grants() {
    return rig.operator.describe("t").getSelf().getPermissionsList().stream()
        .map(entry -> entry.getSubject() + " " + entry.getPermissionNames(0))
        .toList();
  }
}
