package ptahydb.workbench.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.ModelComparison;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.ValueModel;

/** The rules against data that this project did not write. */
class OutsideDataTest {
  private static final String RECORDING = "recorded/wire/compare-transfers.request.json";

  @Test
  void featuresAreTwoWayAsTheContractListsThem() throws IOException {
    List<String[]> rows = read("contract/features.tsv").lines().map(l -> l.split("\t")).toList();
    assertThat(rows.stream().filter(row -> row[2].equals("no")).map(row -> row[0]))
        .containsAll(FeatureRules.ONE_WAY);
    assertThat(rows.stream().filter(row -> row[2].equals("yes")).map(row -> row[0]))
        .containsAll(FeatureRules.TWO_WAY);
  }

  @Test
  void definitionThatPtahAcceptedIsCanonical() throws IOException {
    ValueModel model = recorded().getDesired().getCoverage().getKinds(0).getModel();
    assertThat(CanonicalJson.isNonEmptyObject(model.getDefinitionJson().toByteArray())).isTrue();
  }

  @Test
  void acceptsRequestThatPtahSent() throws IOException {
    CompareModelsRequest sent = recorded();
    Field request = Field.root("recorded request", sent);
    Rpcs.Rules rules = new Rpcs(describing(sent), new Sessions()).rulesOf("CompareModels");
    assertThatCode(() -> rules.request().accept(rules.target().apply(request), request))
        .doesNotThrowAnyException();
  }

  /**
   * No description was recorded, so this has just the models and services that the request uses.
   */
  private static Description describing(CompareModelsRequest sent) {
    NormalizedValue facet = sent.getDeclaredFacets(0).getValue();
    String facetKind = facet.getValue().getKind();
    Engine.Builder engine =
        Engine.newBuilder()
            .setId(sent.getEngine())
            .addAllFeatures(sent.getTargetFeaturesList())
            .addValueModels(
                ValueModel.newBuilder()
                    .setKind(facetKind)
                    .setRepresentation(Representation.DESIRED)
                    .setSchemaVersion(facet.getValue().getSchemaVersion())
                    .setEncoding(facet.getValue().getEncoding())
                    .setDefinitionSha256(facet.getValue().getDefinitionSha256())
                    .setCanonicalFormat(facet.getCanonicalFormat()))
            .addComparisons(
                ModelComparison.newBuilder()
                    .setId("facets")
                    .setPlacement(ModelComparison.Placement.FACETS)
                    .addKinds(facetKind)
                    .addOwnerKinds("table"))
            .addComparisons(
                ModelComparison.newBuilder()
                    .setId(sent.getComparisonId())
                    .setPlacement(ModelComparison.Placement.OBJECTS)
                    .addAllKinds(sent.getKindsList())
                    .addDeclaredKinds(facet.getValue().getProviderId() + "/topic")
                    .addDeclaredFacetKinds(facetKind));
    for (var state : List.of(sent.getDesired(), sent.getCurrent(), sent.getCurrentContext())) {
      state.getCoverage().getKindsList().forEach(kind -> engine.addValueModels(kind.getModel()));
    }
    return Description.newBuilder()
        .setProviderId(facet.getValue().getProviderId())
        .addAllFeatures(sent.getTargetFeaturesList())
        .addEngines(engine)
        .build();
  }

  private static CompareModelsRequest recorded() throws IOException {
    CompareModelsRequest.Builder request = CompareModelsRequest.newBuilder();
    JsonFormat.parser().merge(read(RECORDING), request);
    return request.build();
  }

  private static String read(String name) throws IOException {
    Path file = Path.of(System.getProperty("project.root"), "../shared", name);
    assumeTrue(Files.exists(file), "../shared/" + name + " is absent");
    return Files.readString(file);
  }
}
