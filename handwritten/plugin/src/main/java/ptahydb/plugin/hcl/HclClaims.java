package ptahydb.plugin.hcl;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.DescribeTables;
import ptahydb.generated.Feature;
import ptahydb.generated.Formats;
import ptahydb.generated.Identity;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.IndexProperties;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.SpecialIndexes;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Model.Placement;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.HCLSourceAttribute;
import ptahydb.wire.HCLSourceAttribute.Kind;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.HCLSourceBlock.Site;
import ptahydb.wire.HCLSourceDeclaration;
import ptahydb.wire.ModelPredecessor;
import ptahydb.wire.ValueInput;
import ptahydb.wire.YAMLSourceKey;

/** The HCL that the engine claims. A claim's selector is the kind of its first model. */
public final class HclClaims {
  private final List<Feature> features;

  public HclClaims(List<Feature> features) {
    this.features = features;
  }

  /**
   * What a host must list for a model to have a block. An older Ptah takes any HCL file for a full
   * account of the models that have one, and would drop what a file of the Go provider could not
   * declare. One that knows own predecessors takes the account from the file's header.
   */
  public static List<Feature> needs(String kind) {
    return Formats.HCL_OF_GO_PROVIDER.contains(kind)
        ? List.of()
        : List.of(Feature.SOURCE_LIMITS, Feature.MODELS_OWN_PREDECESSORS);
  }

  private boolean mayClaim(Model<?> model) {
    return features.containsAll(needs(model.kind()));
  }

  /**
   * Whether a header's claim under this identity would drop objects that its file had no block for.
   * No export names such an identity, and without it Ptah refuses a file that does.
   */
  public static boolean wouldDrop(ModelPredecessor former) {
    return former.getRepresentation() == ValueInput.Representation.DESIRED
        && !Formats.HCL_OF_GO_PROVIDER.contains(former.getKind())
        && Families.objects().stream()
            .anyMatch(rules -> rules.model().kind().equals(former.getKind()));
  }

  public HCLSourceDeclaration declaration(boolean withPlatform) {
    var hcl = HCLSourceDeclaration.newBuilder();
    for (FamilyRules<?> rules : Families.objects()) {
      Model<?> model = rules.model();
      Model.Scope scope = model.scope().orElseThrow();
      if (mayClaim(model)) {
        hcl.addBlocks(
            block(Site.TOP_LEVEL, scope.selector(), model, HclLayout.of(model.shape()))
                .setNaming(HCLSourceBlock.Naming.SCHEMA_AND_NAME)
                .setGrantKind(scope.grant()));
      }
      if (Formats.HCL_OF_GO_PROVIDER.contains(model.kind())) {
        hcl.addHeaderKinds(scope.header());
      }
    }
    hcl.addBlocks(index());
    if (withPlatform) {
      hcl.addBlocks(platform());
    }
    tableFacets()
        .filter(this::mayClaim)
        .flatMap(model -> inTable(model).stream())
        .forEach(hcl::addBlocks);
    return hcl.build();
  }

  private static Stream<Model<?>> tableFacets() {
    return Families.placed(Placement.FACET).stream()
        .<Model<?>>map(FamilyRules::model)
        .filter(model -> model.ownerKind().equals(Subject.TABLE))
        .filter(model -> !model.shape().declarable().isEmpty());
  }

  private HCLSourceBlock.Builder index() {
    var block =
        claim(Site.INDEX_ATTRIBUTES, Subject.INDEX, IndexProperties.MODEL)
            .addAllAttributes(all(IndexProperties.SHAPE, Kind.TEXT))
            .addAllAttributes(all(IndexOptions.SHAPE, Kind.TEXT));
    return features.contains(Feature.SOURCE_INDEX_KINDS) && mayClaim(SpecialIndexes.MODEL)
        ? block.addModels(SpecialIndexes.MODEL.kind())
        : block;
  }

  /**
   * A table's own settings are overrides and not attributes of its block, since only one owner may
   * add attributes there and Ptah's other engines need to. The group names every facet of a table,
   * which lets it stand for one that states nothing.
   */
  private static HCLSourceBlock.Builder platform() {
    var block =
        claim(Site.TABLE_PLATFORM, Identity.ENGINE, RowTableProperties.MODEL)
            .addAllAttributes(all(RowTableProperties.SHAPE, Kind.STRING));
    tableFacets()
        .map(Model::kind)
        .filter(kind -> !kind.equals(block.getSelector()))
        .forEach(block::addModels);
    return block;
  }

  /** A facet that YAML states under one key has a block, or one for each record if it is a list. */
  private static Optional<HCLSourceBlock.Builder> inTable(Model<?> model) {
    List<YAMLSourceKey> keys =
        DescribeTables.YAML_KEYS.stream()
            .filter(key -> key.getScope() == YAMLSourceKey.Scope.TABLE)
            .filter(key -> key.getModels(0).equals(model.kind()))
            .toList();
    if (keys.size() != 1) {
      return Optional.empty();
    }
    var layout = HclLayout.of(model.shape());
    return Optional.of(
        layout
            .onlyList()
            .map(list -> block(Site.IN_TABLE, list.type(), model, list.layout()))
            .orElseGet(() ->
                block(
                        Site.IN_TABLE,
                        keys.getFirst().getKey(),
                        model,
                        layout.without(ColumnStorage.STORE.key()))
                    .addAllModels(keys.getFirst().getModelsList().stream().skip(1).toList())));
  }

  private static HCLSourceBlock.Builder block(
      Site site, String type, Model<?> model, HclLayout layout) {
    return claim(site, type, model)
        .addAllAttributes(layout.attributes())
        .addAllChildren(layout.childClaims());
  }

  private static HCLSourceBlock.Builder claim(Site site, String type, Model<?> model) {
    return HCLSourceBlock.newBuilder()
        .setSite(site)
        .setType(type)
        .setSelector(model.kind())
        .addModels(model.kind());
  }

  private static List<HCLSourceAttribute> all(Shape<?> shape, Kind kind) {
    return shape.declarable().stream().map(s -> HclLayout.attribute(s.key(), kind)).toList();
  }
}
