package ptahydb.tests.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import ptahydb.tests.harness.Host;
import ptahydb.tests.harness.Project;
import ptahydb.tests.objects.EverythingTest;
import ptahydb.tests.tables.Rig;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.workbench.database.Export;
import ptahydb.workbench.export.Encoding;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.source.SchemaFiles;
import tools.jackson.databind.json.JsonMapper;

/**
 * One database with something of every kind, exported in each format. The rig's own data source,
 * which lies in a dot directory, gives the Go export a header entry.
 */
class ExportsTest {
  private static final List<Path> SCHEMA =
      Stream.of(
              "everything/1-created.yaml",
              "tables/search/2-changed.yaml",
              "tables/column-table/2-changed.yaml",
              "tables/families/2-changed.yaml",
              "tables/serial/2-changed.yaml",
              "tables/settings/2-changed.yaml",
              "tables/indexes/2-changed.yaml")
          .map(Project.ROOT.resolve("examples")::resolve)
          .toList();

  private static Rig rig;
  private static DesiredSchema read;
  private static String yaml;

  @BeforeAll
  static void apply() {
    rig = EverythingTest.rig();
    rig.apply(SchemaFiles.find(SCHEMA).load(rig.target()), false);
    read = Export.of(rig.target(), rig.read());
    yaml = inspect("yaml");
  }

  private static String inspect(String format) {
    return Host.runWorkbench(
            List.of("schema", "inspect", "--format", format, "--db-url", rig.sandbox.url()))
        .out();
  }

  @AfterAll
  static void close() {
    rig.close();
  }

  @Test
  void theYamlExportPlansNothing() {
    assertThat(rig.plan(yaml).preview()).as(yaml).isEmpty();
  }

  @Test
  void theYqlExportPlansNothing() {
    assertThat(rig.plan(rig.export()).preview()).isEmpty();
  }

  @Test
  void eachExportBuildsTheSameDatabaseAnew() {
    String yql = rig.export();
    for (String export : List.of(yaml, yql)) {
      try (Rig fresh = EverythingTest.rig()) {
        fresh.apply(export);

        assertThat(fresh.export()).isEqualTo(yql);
      }
    }
  }

  @Test
  void theJsonHoldsAValueOfEveryModelThatHasAnHclBlock() {
    assertThat(
            JsonMapper.shared().readTree(inspect("json")).get("values").findValuesAsString("kind"))
        .containsAll(
            rig.target().engine().getHclSource().getBlocksList().stream()
                .flatMap(block -> block.getModelsList().stream())
                .toList());
  }

  @ParameterizedTest
  @EnumSource(names = {"HCL", "GO_ANNOTATIONS"})
  void anExportDeclaresWhatTheYamlOneDoes(Format format) {
    Encoding export = Encoding.of(rig.target(), read, format);

    assertThat(export.reply().getLossesList()).isEmpty();
    assertThat(
            Documents.payloads(Documents.decode(rig.target(), Documents.of(rig.target(), export))))
        .isEqualTo(Documents.payloads(rig.load(yaml)));
  }

  @ParameterizedTest
  @EnumSource
  void anHclFileOfTheGoProviderDropsNothingThatItHadNoBlockFor(GoProviderHcl.Header header) {
    assertThat(rig.plan(GoProviderHcl.of(rig.target(), read, header), false).preview()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void itStillDropsANodeUnderAHeader(GoProviderHcl.Header header) {
    DesiredSchema file = GoProviderHcl.of(rig.target(), read, header);
    DesiredSchema withoutNodes =
        file.with(file.features().only(key -> !key.kind().endsWith("/coordination-node")));

    assertThat(
            rig.plan(withoutNodes, false).preview().stream()
                .anyMatch(text -> text.contains("DROP COORDINATION NODE")))
        .isEqualTo(header != GoProviderHcl.Header.NONE);
  }
}
