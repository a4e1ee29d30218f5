package ptahydb.plugin.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.CompoundType;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.plugin.wire.SourceClaims;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.YAMLSourceKey;

/** Writes values under these keys. */
public record YamlWriter(List<YAMLSourceKey> claims) implements FormatWriter {
  @Override
  public List<EncodedSourcePart> parts(ModelValue<?> value, Mapping stated) {
    Mapping keyed = keyed(value.rules().model().shape(), stated);
    return claims.stream()
        .filter(claim -> claim.getSelector().split("/", 2)[0].equals(Parts.selector(value)))
        .flatMap(
            claim -> content(claim, value, keyed).map(content -> part(claim, content)).stream())
        .toList();
  }

  private static Optional<? extends Declaration> content(
      YAMLSourceKey claim, ModelValue<?> value, Mapping stated) {
    Shape<?> shape = value.rules().model().shape();
    if (claim.getScope() == YAMLSourceKey.Scope.DOCUMENT) {
      return Optional.of(Declaration.mapping(List.of(entry(value.subject().path(), stated))));
    }
    if (shape.setting(claim.getKey()).isPresent()) {
      return stated.get(claim.getKey());
    }
    String[] selector = claim.getSelector().split("/", 2);
    if (selector.length == 1) {
      return stated
          .get(ColumnStorage.STORE.key())
          .map(_ -> stated.without(ColumnStorage.STORE.key()));
    }
    List<String> group = shape.group(selector[1]).stream().map(Setting::key).toList();
    return Setting.stated(stated.entries().stream().filter(e -> group.contains(e.key())).toList())
        .map(Declaration::mapping);
  }

  /** Names repeat across directories, so an object in one is keyed by its path. */
  private static Entry entry(SchemePath path, Mapping stated) {
    List<Entry> entries = new ArrayList<>();
    if (!path.directory().isEmpty()) {
      entries.add(new Entry(Parts.NAME, Declaration.text(path.name())));
      entries.add(new Entry(Parts.SCHEMA, Declaration.text(path.directory())));
    }
    entries.addAll(stated.entries());
    return new Entry(path.toString(), Declaration.mapping(entries));
  }

  /** Records that are told apart by name become a mapping from it, at every depth. */
  private static Mapping keyed(Shape<?> shape, Mapping stated) {
    List<Entry> entries = new ArrayList<>();
    for (Entry entry : stated.entries()) {
      Declaration value =
          switch (shape.setting(entry.key()).orElseThrow().type()) {
            case CompoundType.Named<?> named ->
                Declaration.mapping(
                    Parts.records(stated, entry.key()).stream()
                        .map(record ->
                            new Entry(
                                Parts.nameOf(record),
                                keyed(named.shape(), record.without(Parts.NAME))))
                        .toList());
            case CompoundType.Nested<?> nested ->
                keyed(nested.shape(), Binder.mapping(entry.value()));
            default -> entry.value();
          };
      entries.add(new Entry(entry.key(), value));
    }
    return Declaration.mapping(entries);
  }

  @Override
  public Optional<EncodedSourcePart> blank(ModelValue<?> value) {
    return claims.stream()
        .filter(claim -> claim.getKey().equals(SourceClaims.YAML_GROUP))
        .filter(claim -> claim.getModelsList().contains(value.rules().model().kind()))
        .map(claim -> part(claim, Declaration.mapping(List.of())))
        .findAny();
  }

  @Override
  public Optional<Mapping> indexOptions(YdbIndex index, Mapping options) {
    return Optional.of(options);
  }

  private static EncodedSourcePart part(YAMLSourceKey claim, Declaration content) {
    return Parts.holding(
        SourceFragment.newBuilder().setYamlKey(claim).setSelector(claim.getSelector()), content);
  }
}
