package ptahydb.tests.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import ptahydb.tests.harness.Database;
import ptahydb.tests.harness.LiveTest;
import ptahydb.tests.harness.Project;

/** The schemas of public applications, byte for byte, apply and then plan to nothing. */
class RealSchemasTest {
  @LiveTest(wholeDatabase = true)
  void aWebApplication(Database database) {
    assertThat(converge(database, "astandrik-codex-pets/schema.yql"))
        .hasSize(22)
        .allMatch(statement -> statement.startsWith("CREATE TABLE `codex_"));
  }

  @LiveTest(wholeDatabase = true)
  void aMaterializedViewProcessor(Database database) {
    List<String> plan = converge(database, "ydb-platform-ydb-materializer/example-tables.sql");

    assertThat(plan).hasSize(8).allMatch(statement -> statement.startsWith("CREATE TABLE `mv/"));
    assertThat(String.join("\n", plan))
        .contains("INDEX `ix_command_status` GLOBAL SYNC ON (`command_status`, `runner_id`)");
  }

  @LiveTest(wholeDatabase = true)
  void aBenchmark(Database database) {
    assertThat(converge(database, "ydb-platform-tpcc/ddl-ydb.sql")).hasSize(9);
  }

  @LiveTest(wholeDatabase = true)
  void aTokenService(Database database) {
    assertThat(converge(database, "ydb-platform-ydb-java-examples/init.sql")).hasSize(2);
  }

  @LiveTest(wholeDatabase = true)
  void aLoadTestWithTunedIndexes(Database database) {
    assertThat(String.join("\n", converge(database, "zinal-ydb-key-prefix-test/sample-ddl.sql")))
        .contains(
            "FAMILY `family_large`", "ALTER TABLE `key_prefix_demo/sub` ALTER INDEX `ix_ref` SET");
  }

  private static List<String> converge(Database database, String name) {
    Path schema = Project.shared("real-yql/" + name);
    List<String> plan = database.apply(schema);
    assertThat(database.plan(schema)).as("the second plan").isEmpty();
    return plan;
  }
}
