package ptahydb.workbench.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.Engine;
import ptahydb.wire.ModelCoverage;
import ptahydb.wire.ModelKnowledge.State;
import ptahydb.wire.Reference;
import ptahydb.workbench.Texts;
import ptahydb.workbench.schema.Coverage;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Slot;
import ptahydb.workbench.schema.Subjects;

class ReadCoverageTest {

  private static final String TOPIC = "github.com/stokaro/ptah-ydb-plugin/topic";
  private static final String DATABASE = "database{source:'/local' normalized:'/local'} catalog{}";
  private static final String SHOP = DATABASE + " schema{source:'shop' normalized:'shop'}";
  private static final Subjects SUBJECTS =
      new Subjects(
          Texts.parse(Engine.class, "id:'ydb' scope_selections{kind:'" + TOPIC + "'}"), "/local");

  @Test
  void regionsAreThoseARealHostSent() throws IOException {
    Path recording =
        Path.of(System.getProperty("project.root"))
            .resolveSibling("shared/recorded/wire/compare-transfers.request.json");
    assumeTrue(Files.exists(recording), "../shared is absent");
    CompareModelsRequest.Builder request = CompareModelsRequest.newBuilder();
    JsonFormat.parser().merge(Files.readString(recording), request);

    // One is a facet, and the other a kind with a scope selection.
    assertThat(request.getCurrentContext().getCoverage().getKindsList())
        .hasSize(2)
        .allSatisfy(this::assertRestatedAlike);
    assertThat(request.getParents(0).getSubject())
        .isEqualTo(Key.table("shop", "orders").identity());
  }

  @Test
  void onlyRegionsProveAbsenceAndNoneCoversAnIndex() {
    Coverage known = new Coverage(restate(TOPIC, SHOP + " schema_subtree:true"), "/");
    Key table = Key.table("shop/eu", "t");

    assertThat(
            List.of(
                table,
                table.child(Key.COLUMN, "c"),
                table.child(Key.INDEX, "i"),
                Key.table("shopping", "t")))
        .map(subject -> known.of(new Slot(TOPIC, subject)).getState())
        .containsExactly(State.COMPLETE, State.COMPLETE, State.UNINSPECTED, State.UNINSPECTED);
  }

  @Test
  void aRegionNamesTheSessionsDatabase() {
    assertThatThrownBy(() -> restate(TOPIC, "schema{}"))
        .hasMessageContaining("must name exactly the database /local");
  }

  @Test
  void onlyCommonAndSelectedKindsLoseTheDatabase() {
    assertThat(List.of("table", TOPIC, "p/other"))
        .map(kind -> subject("database:'/local' kind:'" + kind + "'").database())
        .containsExactly("", "", "/local");
    assertThatThrownBy(() -> subject("kind:'table'"))
        .hasMessageContaining("the database \"/local\"");
    assertThatThrownBy(() -> subject("database:'/other' kind:'" + TOPIC + "'"))
        .hasMessageContaining("its scope selection cannot name");
  }

  private void assertRestatedAlike(ComparisonKindCoverage recorded) {
    assertThat(
            restate(recorded.getModel().getKind(), SHOP).getKinds(0).getSources(0).getRegionsList())
        .isEqualTo(recorded.getSources(0).getRegionsList());
  }

  private static Key subject(String fields) {
    Reference reference = Texts.parse(Reference.class, "engine:'ydb' name:'n' " + fields);
    return Key.of(SUBJECTS.identity(reference, reference));
  }

  private static ComparisonCoverage restate(String kind, String region) {
    return new ReadCoverage("ydb", "/local", SUBJECTS)
        .of(
            Texts.parse(
                ModelCoverage.class,
                """
                kinds{model{kind:'%s'} knowledge{state:COMPLETE}
                      regions{scope{%s} knowledge{state:COMPLETE}}}
                """
                    .formatted(kind, region)));
  }
}
