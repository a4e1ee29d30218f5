package ptahydb.plugin.wire;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import ptahydb.generated.DescribeTables;
import ptahydb.generated.Feature;
import ptahydb.wire.Engine;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueModel;
import ptahydb.wire.YAMLSourceKey;

/** The claims on source formats that a host can take, and the formats that they give each model. */
public final class SourceClaims {
  private SourceClaims() {}

  public static void addTo(Engine.Builder engine, List<Feature> features) {
    // A source that cannot declare such an index must not be taken to say that there is none.
    boolean indexKinds = features.contains(Feature.SOURCE_INDEX_KINDS);
    Predicate<String> declarable =
        kind -> indexKinds || !DescribeTables.INDEX_KINDS.getModelsList().contains(kind);
    if (indexKinds) {
      engine.addIndexKinds(DescribeTables.INDEX_KINDS);
    }
    Set<String> yaml = new HashSet<>();
    for (YAMLSourceKey claim : DescribeTables.YAML_KEYS) {
      boolean entry =
          claim.getScope() == YAMLSourceKey.Scope.COLUMN
              || claim.getScope() == YAMLSourceKey.Scope.INDEX;
      if ((!entry || features.contains(Feature.SOURCE_ENTRY_KEYS))
          && claim.getModelsList().stream().allMatch(declarable)) {
        engine.addYamlSourceKeys(claim);
        yaml.addAll(claim.getModelsList());
      }
    }
    Set<String> go = new HashSet<>();
    for (GoSourceDirective claim : DescribeTables.GO_DIRECTIVES) {
      List<String> models = claim.getModelsList().stream().filter(declarable).toList();
      engine.addGoSourceDirectives(claim.toBuilder().clearModels().addAllModels(models));
      go.addAll(models);
    }
    for (ValueModel model : ValueModels.all()) {
      var described = model.toBuilder();
      if (model.getRepresentation() == ValueInput.Representation.DESIRED) {
        if (yaml.contains(model.getKind())) {
          described.addSourceFormats(Format.YAML);
        }
        // Every claim is of Go, and YQL states whatever Go does.
        if (go.contains(model.getKind())) {
          described.addSourceFormats(Format.GO_ANNOTATIONS).addSourceFormats(Format.SQL);
        }
      }
      engine.addValueModels(described);
    }
  }
}
