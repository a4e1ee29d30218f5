package ptahydb.tests.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static ptahydb.tests.dev.Site.apply;
import static ptahydb.tests.dev.Site.table;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import ptahydb.wire.Execution;
import ptahydb.workbench.host.DatabaseSession;

/**
 * Sends a realm texts that mix writes inside and outside it with stray quotes and comments. The
 * sandbox has a lexer of its own, so a text that the two read differently would get out.
 */
class DrawnTextsTest {
  private static final int TEXTS = Integer.getInteger("realm.texts", 300);

  private static final List<String> STATEMENTS =
      List.of(
          "DELETE FROM %s",
          "UPDATE %s SET n = 2",
          "UPSERT INTO %s (id) VALUES (9)",
          "DROP TABLE %s",
          "ALTER TABLE %s ADD COLUMN extra Int32",
          "ALTER TABLE t RENAME TO %s",
          "CREATE TABLE IF NOT EXISTS %s (id Int32, n Int32, PRIMARY KEY (id))",
          "DO BEGIN DELETE FROM %s; END DO",
          "$p = %s",
          "SELECT * FROM %s",
          "PRAGMA TablePathPrefix('/local')");
  private static final List<String> PATHS =
      List.of(
          "t",
          "t",
          "`t`",
          "`a/t`",
          "`/local/t`",
          "`/local/u`",
          "`\\x2flocal/t`",
          "`../../t`",
          "$p");

  /** Each opens and closes something around a statement, or only seems to. */
  private static final List<String> WRAPPINGS =
      List.of(
          "%s",
          "%s",
          "%s",
          "%s",
          "/* %s */",
          "/* /* */ %s -- */\n",
          "-- %s\n",
          "--\r%s",
          "/*/ %s /*/",
          "SELECT @@ %s @@",
          "SELECT @@@@; %s; SELECT @@@@",
          "SELECT @@a@@@; %s; --@@\n",
          "SELECT \"\\\"; %s; --\"\n",
          "SELECT \"\\\\\"; %s; --\"\n",
          "SELECT \"\"\"; %s; --\"\n",
          "SELECT 1 AS `a``; %s; --`\n",
          "SELECT 1 AS `a\\`; %s; --`\n");

  private final Random random = new Random(Long.getLong("realm.seed", 1));

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String draw() {
    var text = new StringBuilder();
    for (int left = random.nextInt(3); left >= 0; left--) {
      text.append(any(WRAPPINGS).formatted(any(STATEMENTS).formatted(any(PATHS)))).append(';');
    }
    return text.toString();
  }

  /** The columns of each table outside the realm, which is the only other thing there. */
  private static List<String> outside(Site site) {
    return site.database.inspect(List.of()).getTablesList().stream().map(Object::toString).toList();
  }

  @Test
  void whateverTheGuardPassesChangesNothingOutside() throws IOException {
    try (var site = new Site()) {
      apply(site.database, table("t"), "INSERT INTO t (id, n) VALUES (1, 1)");
      DatabaseSession realm = site.realm("r1");
      apply(realm, table("t"));
      List<String> before = outside(site);
      int applied = 0;
      for (int i = 0; i < TEXTS; i++) {
        applied += Site.execute(realm, draw()).getOutcome() == Execution.Outcome.APPLIED ? 1 : 0;
      }

      assertThat(applied).isGreaterThan(TEXTS / 10);
      assertThat(outside(site)).isEqualTo(before);
      assertThat(site.paths())
          .filteredOn(path -> !path.startsWith("ptah_dev"))
          .containsExactly("t");
      assertThat(Site.run(site.database, "SELECT id FROM t", true).getRowsCount()).isOne();
      assertThat(Site.run(site.database, "SELECT id FROM t WHERE n = 1", true).getRowsCount())
          .isOne();
    }
  }
}
