package ptahydb.plugin.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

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
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.kernel.source.Declaration.Sequence;
import ptahydb.kernel.source.Json;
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
    List<EncodedSourcePart> parts = new ArrayList<>();
    String name = value.subject().path().name();
    boolean standalone = value.rules().model().placement() == Model.Placement.PATH;
    own(value)
        .ifPresent(claim -> {
          List<Entry> attributes = attributes(claim, value, stated, standalone ? name : "");
          if (!attributes.isEmpty()) {
            parts.add(part(claim, value, attributes));
          }
        });
    addRecords(parts, value, Parts.selector(value), stated, name);
    return parts;
  }

  /** A list has a directive for each record, and each is followed by those of its own lists. */
  private void addRecords(
      List<EncodedSourcePart> parts,
      ModelValue<?> value,
      String selector,
      Mapping holder,
      String name) {
    for (Entry list : holder.entries()) {
      String inner = selector + "/" + list.key();
      selecting(inner)
          .ifPresent(claim -> {
            for (Mapping record : Parts.records(holder, list.key())) {
              parts.add(part(claim, value, attributes(claim, value, record, name)));
              record
                  .get(Parts.NAME)
                  .ifPresent(own -> addRecords(parts, value, inner, record, text(own)));
            }
          });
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
  private static List<Entry> attributes(
      GoSourceDirective claim, ModelValue<?> value, Mapping stated, String parent) {
    String directory = value.subject().path().directory();
    List<Entry> entries = new ArrayList<>();
    for (String attribute : claim.getAttributesList()) {
      String text =
          attribute.equals(Parts.SCHEMA)
              ? directory
              : attribute.equals(parentAttribute(claim))
                  ? parent
                  : stated.get(SourceClaims.settingOf(attribute)).map(GoWriter::text).orElse("");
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

  private static String text(Declaration value) {
    return switch (value) {
      case Scalar scalar -> scalar.text();
      case Sequence sequence -> sequence.items().stream().map(GoWriter::text).collect(joining(","));
      case Mapping mapping -> new String(Json.write(mapping), UTF_8);
    };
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
                .map(option -> new Entry(option.key(), Declaration.text(text(option.value()))))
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
