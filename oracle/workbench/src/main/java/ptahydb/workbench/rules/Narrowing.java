package ptahydb.workbench.rules;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ptahydb.wire.CommonObjectSupport;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.ModelPredecessor;
import ptahydb.wire.YAMLSourceKey;

/**
 * What a host that lists fewer features must be told, given what a host that lists all is told.
 * Nothing else may differ between the two. It covers the fields that this provider sets.
 */
public final class Narrowing {
  private static final Map<String, String> ALSO_GATED =
      Map.of("query.dialect", "query_dialect", "schema.common-objects", "common_objects");

  private Narrowing() {}

  /** Every two-way feature that has rules here, in name order. */
  public static List<String> features() {
    return Stream.concat(FeatureRules.TWO_WAY.stream(), ALSO_GATED.keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  public static Description of(Description whole, Collection<String> hostFeatures) {
    Set<String> withheld = new HashSet<>(features());
    withheld.removeAll(hostFeatures);
    var narrowed = whole.toBuilder();
    drop(narrowed, "features", withheld::contains);
    for (Engine.Builder engine : narrowed.getEnginesBuilderList()) {
      drop(engine, "features", withheld::contains);
      withheld.forEach(feature -> dropEntries(engine, feature, whole.getProviderId()));
      Stream.of(FeatureRules.STATED_BY, FeatureRules.ALLOWS, ALSO_GATED)
          .flatMap(gated -> withheld.stream().filter(gated::containsKey).map(gated::get))
          .flatMap(paths -> FeatureRules.words(paths).stream())
          .forEach(path -> clear(engine, path));
    }
    return narrowed.build();
  }

  private static void dropEntries(Engine.Builder engine, String feature, String provider) {
    switch (feature) {
      case "source.entry-keys" ->
          drop(
              engine,
              "yaml_source_keys",
              (YAMLSourceKey key) ->
                  key.getScope() == YAMLSourceKey.Scope.COLUMN
                      || key.getScope() == YAMLSourceKey.Scope.INDEX);
      case "source.hcl-platform" ->
          drop(
              engine.getHclSourceBuilder(),
              "blocks",
              (HCLSourceBlock block) -> block.getSite() == HCLSourceBlock.Site.TABLE_PLATFORM);
      case "models.own-predecessors" ->
          drop(
              engine,
              "model_predecessors",
              (ModelPredecessor former) ->
                  former.getFormerOwner().equals(provider)
                      && former.getFormerKind().equals(former.getKind()));
      case "schema.common-access" -> {
        var kinds = new ArrayList<>(engine.getCommonObjects().getKindsList());
        kinds.remove(CommonObjectSupport.Kind.OBJECT_OWNER);
        kinds.remove(CommonObjectSupport.Kind.ROLE_MEMBERSHIP);
        engine.getCommonObjectsBuilder().clearKinds().addAllKinds(kinds);
      }
      default -> {}
    }
  }

  @SuppressWarnings("unchecked") // The caller names a list of that type.
  private static <T> void drop(Message.Builder holder, String list, Predicate<T> unwanted) {
    FieldDescriptor field = holder.getDescriptorForType().findFieldByName(list);
    holder.setField(
        field, ((List<T>) holder.getField(field)).stream().filter(unwanted.negate()).toList());
  }

  private static void clear(Message.Builder holder, String path) {
    int dot = path.indexOf('.');
    FieldDescriptor field =
        holder.getDescriptorForType().findFieldByName(dot < 0 ? path : path.substring(0, dot));
    if (dot < 0) {
      holder.clearField(field);
    } else if (field.isRepeated()) {
      for (int i = 0; i < holder.getRepeatedFieldCount(field); i++) {
        clear(holder.getRepeatedFieldBuilder(field, i), path.substring(dot + 1));
      }
    } else {
      clear(holder.getFieldBuilder(field), path.substring(dot + 1));
    }
  }
}
