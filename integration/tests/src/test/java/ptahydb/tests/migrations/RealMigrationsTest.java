package ptahydb.tests.migrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.tests.harness.Project;
import ptahydb.tests.tables.Operator;
import ptahydb.tests.tables.Rig;
import ptahydb.workbench.cli.DatabasePlan;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.database.Inspection;
import ptahydb.workbench.host.DatabaseSession;
import ptahydb.workbench.schema.DesiredSchema;

/** The up halves of public applications' migrations, each application in a database of its own. */
class RealMigrationsTest {
  @AutoClose private final Bench bench = new Bench();
  @AutoClose private final Operator operator = new Operator(bench.sandbox);

  private static String upHalf(String project, String file) throws IOException {
    return Files.readString(Project.shared("real-yql/" + project + "/" + file))
        .split("-- \\+goose Down", 2)[0];
  }

  /** Two applications expect an object that a migration left out of the collection creates. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pressly-goose | 00001_a.sql 00004_d.sql 00005_e.sql | 2
          yandex-temporal-over-ydb | 0001_initial.sql 0002_nexus.sql 0003_queue_v2.sql | 16
          ydb-platform-ydb-go-sdk | 00010_j.sql 00011_k.sql commits schema.sql | 3
          ydb-platform-ydb-java-dialects | V1__create_series.sql title_index V6__rename_series_title_index.sql | 1
          ydb-platform-ydb-java-dialects | 2025-12-17-21-07-create-realm-table.sql 2025-12-20-00-36-create-authentication-flow-table.sql | 2
          ydb-platform-ydb-java-examples | V1__create_employee.sql V1.1__create_index_employee_email.sql | 1
          ydb-platform-ydb-java-examples | V1__schema.sql | 3
          ydb-platform-ydbcp | 20251126000000_init_schema.sql 20251127120000_add_root_path_columns.sql 20251128000000_add_encryption_columns.sql | 4
          """)
  void theyRunAndWhatTheyLeaveIsReadWhole(String project, String files, int tables)
      throws IOException {
    List<String> bodies = new ArrayList<>();
    for (String file : files.split(" ", -1)) {
      bodies.add(
          switch (file) {
            case "commits" -> "CREATE TOPIC commits;";
            case "title_index" -> "ALTER TABLE series ADD INDEX title_index GLOBAL ON (title);";
            default -> upHalf(project, file);
          });
    }
    bench.up(bodies.toArray(String[]::new));

    assertThat(bench.revisions()).hasSize(bodies.size());
    try (DatabaseSession session = Rig.open(bench.sandbox.url())) {
      DesiredSchema export = Export.of(session.target(), Inspection.read(session, List.of()));
      assertThat(export.tables()).hasSize(tables);
      assertThat(DatabasePlan.of(session, export, List.of(), false).preview()).isEmpty();
    }
  }

  @Test
  void oneWithAnUnknownTypeFailsWithNothingAppliedAndRunsOnceItIsMended() throws IOException {
    String broken = upHalf("ydb-platform-ydb-java-dialects", "V3__create_episodes.sql");
    assertThatThrownBy(() -> bench.up(broken)).hasMessageContaining("YDB");
    assertThat(operator.tables()).doesNotContain("episodes");

    bench.up.allowDirty = true;
    bench.up(broken.replace("STRANGE", "Uint64"));
    assertThat(operator.tables()).contains("episodes");
  }
}
