package ptahydb.plugin.wire;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.engine.Families;
import ptahydb.generated.DescribeTables;
import ptahydb.generated.Feature;
import ptahydb.generated.Identity;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Subject;
import ptahydb.plugin.hcl.HclClaims;
import ptahydb.wire.Engine;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.HCLSourceDeclaration;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueModel;
import ptahydb.wire.YAMLSourceKey;

/**
 * The claims on source formats that a host can take, and the formats that they give each model. An
 * export must write even a facet that states nothing, so one claim of each format names them all.
 */
public final class SourceClaims {
  /** The engine's group in a YAML table. */
  public static final String YAML_GROUP = "platform." + Identity.ENGINE;

  /** The minor of the contract that added the last feature which a claim rests on. */
  private static final int EVERY_CLAIM_SINCE = 27;

  private static final Set<YAMLSourceKey.Scope> ENTRY_SCOPES =
      Set.of(YAMLSourceKey.Scope.COLUMN, YAMLSourceKey.Scope.INDEX);

  private SourceClaims() {}

  /** Ptah's own directive for a table, a column or an index. */
  public static String goDirectiveOf(String ownerKind) {
    return "ptah:schema:" + (ownerKind.equals(Subject.COLUMN) ? "field" : ownerKind);
  }

  /**
   * What precedes an attribute's last dot, as in platform.ydb.row_deletion_column, only routes it.
   */
  public static String settingOf(String goAttribute) {
    String written = goAttribute.substring(goAttribute.lastIndexOf('.') + 1);
    return DescribeTables.GO_RENAMES.getOrDefault(written, written);
  }

  /**
   * A Ptah that predates a feature gets no claim that is unsafe without it. From a later one, the
   * contract lets a feature that it does not list take only that feature's own fields, so {@link
   * #requireSafe} refuses its sources instead.
   */
  public static void addTo(Engine.Builder engine, List<Feature> features, int hostMinor) {
    List<Feature> known = hostMinor < EVERY_CLAIM_SINCE ? features : List.of(Feature.values());
    Predicate<String> declarable =
        kind -> known.contains(Feature.SOURCE_INDEX_KINDS) || !isIndexKind(kind);
    if (features.contains(Feature.SOURCE_INDEX_KINDS)) {
      engine.addIndexKinds(DescribeTables.INDEX_KINDS);
    }
    Set<String> yaml = addYaml(engine, declarable, features.contains(Feature.SOURCE_ENTRY_KEYS));
    Set<String> go = addGo(engine, declarable);
    HCLSourceDeclaration blocks =
        new HclClaims(known).declaration(features.contains(Feature.SOURCE_HCL_PLATFORM));
    if (features.contains(Feature.SOURCE_HCL)) {
      engine.setHclSource(blocks);
    }
    Set<String> hcl =
        blocks.getBlocksList().stream()
            .filter(block -> block.getSite() != HCLSourceBlock.Site.TABLE_PLATFORM)
            .flatMap(block -> block.getModelsList().stream())
            .collect(Collectors.toSet());
    if (features.contains(Feature.SOURCE_LIMITS)) {
      Families.objects()
          .forEach(rules -> engine.addGoHeaderKinds(rules.model().scope().orElseThrow().header()));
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
        if (hcl.contains(model.getKind())) {
          described.addSourceFormats(Format.HCL);
        }
      }
      engine.addValueModels(described);
    }
  }

  /** A source that cannot declare something must not be taken to say that there is none. */
  public static void requireSafe(SourceDocument document, Consumer<Feature> require) {
    if (document.getFormat() == Format.YAML) {
      require.accept(Feature.SOURCE_ENTRY_KEYS);
    }
    for (ValueModel model : document.getModelsList()) {
      if (isIndexKind(model.getKind())) {
        require.accept(Feature.SOURCE_INDEX_KINDS);
      }
      if (document.getFormat() == Format.HCL && model.getSourceFormatsList().contains(Format.HCL)) {
        HclClaims.needs(model.getKind()).forEach(require);
      }
    }
  }

  private static boolean isIndexKind(String kind) {
    return DescribeTables.INDEX_KINDS.getModelsList().contains(kind);
  }

  private static Set<String> addYaml(
      Engine.Builder engine, Predicate<String> declarable, boolean entryKeys) {
    List<YAMLSourceKey> claims =
        DescribeTables.YAML_KEYS.stream()
            .filter(claim -> claim.getModelsList().stream().allMatch(declarable))
            .toList();
    Set<String> kinds =
        claims.stream()
            .flatMap(claim -> claim.getModelsList().stream())
            .collect(Collectors.toSet());
    for (YAMLSourceKey claim : claims) {
      if (!entryKeys && ENTRY_SCOPES.contains(claim.getScope())) {
        continue;
      }
      engine.addYamlSourceKeys(
          claim.getKey().equals(YAML_GROUP)
              ? claim.toBuilder()
                  .clearModels()
                  .addAllModels(withFacets(claim.getModelsList(), kinds::contains))
                  .build()
              : claim);
    }
    return kinds;
  }

  private static Set<String> addGo(Engine.Builder engine, Predicate<String> declarable) {
    Set<String> kinds =
        DescribeTables.GO_DIRECTIVES.stream()
            .flatMap(claim -> claim.getModelsList().stream())
            .filter(declarable)
            .collect(Collectors.toSet());
    for (GoSourceDirective claim : DescribeTables.GO_DIRECTIVES) {
      List<String> models = claim.getModelsList().stream().filter(declarable).toList();
      boolean table = claim.getDirective().equals(goDirectiveOf(Subject.TABLE));
      engine.addGoSourceDirectives(
          claim.toBuilder()
              .clearModels()
              .addAllModels(table ? withFacets(models, kinds::contains) : models));
    }
    return kinds;
  }

  private static Set<String> withFacets(List<String> own, Predicate<String> ofFormat) {
    Stream<String> facets =
        Families.placed(Model.Placement.FACET).stream()
            .map(FamilyRules::model)
            .map(Model::kind)
            .filter(ofFormat);
    return Stream.concat(own.stream(), facets).collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
