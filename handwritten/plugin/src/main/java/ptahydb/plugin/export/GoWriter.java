package ptahydb.plugin.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.ReleaseLines;
import ptahydb.engine.table.DeclaredTypes;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.Formats;
import ptahydb.generated.GoType;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.CompoundType;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.type.ColumnType;
import ptahydb.plugin.wire.SourceClaims;
import ptahydb.plugin.wire.Sources;
import ptahydb.wire.EncodeSourceColumn;
import ptahydb.wire.EncodedFieldType;
import ptahydb.wire.EncodedFragment.Placement;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.GoSourceDirective;
import ptahydb.wire.SourceFragment;

/**
 * Writes values as these directives, whose attributes are all text.
 *
 * @param placing whether the host lets a directive say where it stands
 */
public record GoWriter(List<GoSourceDirective> claims, boolean placing) implements FormatWriter {
  @Override
  public List<EncodedSourcePart> parts(ModelValue<?> value, Mapping stated) {
    return parts(value);
  }

  private <T> List<EncodedSourcePart> parts(ModelValue<T> value) {
    List<EncodedSourcePart> parts = new ArrayList<>();
    Model<T> model = value.rules().model();
    String name = value.subject().path().name();
    own(value)
        .ifPresent(claim -> {
          String naming = model.placement() == Model.Placement.PATH ? name : "";
          List<Entry> attributes = attributes(claim, value, model.shape(), value.value(), naming);
          if (!attributes.isEmpty()) {
            parts.add(part(claim, value, attributes));
          }
        });
    addLists(parts, value, Parts.selector(value), model.shape(), value.value(), name);
    return parts;
  }

  /** A list has a directive for each record, and each is followed by those of its own lists. */
  @SuppressWarnings("unchecked") // A list's records are those of its holder's shape.
  private <R> void addLists(
      List<EncodedSourcePart> parts,
      ModelValue<?> value,
      String selector,
      Shape<R> shape,
      R holder,
      String name) {
    for (Setting<R, ?> list : shape.declarable()) {
      String inner = selector + "/" + list.key();
      Optional<GoSourceDirective> claim = selecting(inner);
      if (claim.isPresent()
          && list.type() instanceof CompoundType.Holder<?, ?> type
          && list.in(holder).orElse(null) instanceof List<?> records) {
        var listed = (Shape<Object>) type.shape();
        for (Object record : records) {
          parts.add(part(claim.get(), value, attributes(claim.get(), value, listed, record, name)));
          addLists(parts, value, inner, listed, record, text(listed, record, Parts.NAME));
        }
      }
    }
  }

  /** An object's own directive, or the one of Ptah's that declares the owner of a facet. */
  private Optional<GoSourceDirective> own(ModelValue<?> value) {
    Model<?> model = value.rules().model();
    return model.placement() == Model.Placement.PATH
        ? selecting(Parts.selector(value))
        : claims.stream()
            .filter(
                claim -> claim.getDirective().equals(SourceClaims.goDirectiveOf(model.ownerKind())))
            .filter(claim -> claim.getModelsList().contains(model.kind()))
            .findAny();
  }

  private Optional<GoSourceDirective> selecting(String selector) {
    return claims.stream().filter(claim -> claim.getSelector().equals(selector)).findAny();
  }

  /**
   * The attributes in the claim's order.
   *
   * @param parent the name of the object, or of the record whose list this is; empty for a facet
   */
  private static <R> List<Entry> attributes(
      GoSourceDirective claim, ModelValue<?> value, Shape<R> shape, R record, String parent) {
    String directory = value.subject().path().directory();
    List<Entry> entries = new ArrayList<>();
    for (String attribute : claim.getAttributesList()) {
      String text =
          attribute.equals(Parts.SCHEMA)
              ? directory
              : attribute.equals(parentAttribute(claim))
                  ? parent
                  : text(shape, record, SourceClaims.settingOf(attribute));
      if (!text.isEmpty()) {
        entries.add(new Entry(attribute, Declaration.text(text)));
      }
    }
    return entries;
  }

  /** Such as {@code replication} in ptah:schema:async_replication:item. */
  private static String parentAttribute(GoSourceDirective claim) {
    if (!claim.getSelector().contains("/")) {
      return Parts.NAME;
    }
    String parent = claim.getDirective().substring(0, claim.getDirective().lastIndexOf(':'));
    return claim.getAttributesList().stream().filter(parent::endsWith).findAny().orElse("");
  }

  /** Empty for a setting that the record does not state. */
  private static <R> String text(Shape<R> shape, R record, String key) {
    return shape.setting(key).map(setting -> text(setting, record)).orElse("");
  }

  private static <R, V> String text(Setting<R, V> setting, R record) {
    return setting.in(record).map(setting.type()::attribute).orElse("");
  }

  private EncodedSourcePart part(
      GoSourceDirective claim, ModelValue<?> value, List<Entry> attributes) {
    boolean last = Formats.GO_AFTER_PRIVILEGES.contains(directive(value));
    return Parts.of(
        SourceFragment.newBuilder()
            .setGoDirective(claim)
            .setSelector(claim.getSelector())
            .setValue(Sources.value(Declaration.mapping(attributes))),
        placing && last ? Placement.GO_AFTER_PRIVILEGES : Placement.PLACEMENT_UNSPECIFIED);
  }

  private String directive(ModelValue<?> value) {
    return own(value).map(GoSourceDirective::getDirective).orElse("");
  }

  @Override
  public Optional<EncodedSourcePart> blank(ModelValue<?> value) {
    return own(value).map(claim -> part(claim, value, List.of()));
  }

  @Override
  public Optional<Mapping> indexOptions(YdbIndex index, Mapping options) {
    return Optional.of(
        Declaration.mapping(
            options.entries().stream()
                .map(option ->
                    new Entry(
                        option.key(),
                        Declaration.text(text(IndexOptions.SHAPE, index.options(), option.key()))))
                .toList()));
  }

  /** The table directive has a column table's storage, then the TTL, then the partitioning. */
  @Override
  public Comparator<String> sharedOrder() {
    return Comparator.<String, Boolean>comparing(
            attribute -> ColumnStorage.SHAPE.setting(SourceClaims.settingOf(attribute)).isEmpty())
        .thenComparing(attribute -> !attribute.contains("."));
  }

  @Override
  public int rank(ModelValue<?> object) {
    String directive = directive(object);
    int early = Formats.GO_AFTER_VIEWS.indexOf(directive);
    return early >= 0
        ? early
        : Formats.GO_AFTER_VIEWS.size() + 1 + Formats.GO_AFTER_PRIVILEGES.indexOf(directive);
  }

  /** Ptah types a field itself when its column's type is none of YDB's. */
  public static Stream<EncodedFieldType> fieldType(EncodeSourceColumn column) {
    ColumnType type;
    try {
      type =
          DeclaredTypes.resolve(column.getType(), ReleaseLines.defaults(ReleaseLines.newest()))
              .type();
    } catch (Refusal _) {
      return Stream.empty();
    }
    return Arrays.stream(GoType.values())
        .filter(go -> go.kinds().contains(type.kind()))
        .map(go ->
            EncodedFieldType.newBuilder()
                .setBindingId(column.getBindingId())
                .setColumn(column.getName())
                .setGoType(go.spelling())
                .setGoImport(go.importPath())
                .build());
  }
}
