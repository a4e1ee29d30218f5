package ptahydb.plugin.export;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.term;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ptahydb.engine.table.IndexKinds;
import ptahydb.generated.IndexOptions;
import ptahydb.generated.SpecialIndexes;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.CompoundType;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.plugin.wire.Sources;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.Reference;
import ptahydb.wire.SourceBinding;
import ptahydb.wire.SourceDocument;
import ptahydb.wire.SourceFragment;
import ptahydb.wire.SourceIndexKind;
import ptahydb.wire.YAMLSourceKey;

/**
 * Writes one value in one format, and proves by decoding the parts that they declare it.
 *
 * @param indexKinds the claim on index types, if the host takes one
 */
public record ValueExport(
    FormatWriter writer,
    List<SourceIndexKind> indexKinds,
    Function<SourceDocument, List<ModelValue<?>>> decoder) {

  /** A read states every setting. Its declaration is the one that leaves out YDB's defaults. */
  public static <T> ModelValue<T> brief(ModelValue<T> read) {
    FamilyRules<T> rules = read.rules();
    T brief = rules.model().shape().withoutDefaults(rules.withoutIdle(read.value()));
    return rules.same(brief, read.value()) ? new ModelValue<>(rules, read.subject(), brief) : read;
  }

  /**
   * Refuses a value that the format cannot declare, naming what is missing.
   *
   * @param table the binding of a facet's table
   */
  public <T> List<EncodedSourcePart> parts(ModelValue<T> value, Optional<SourceBinding> table) {
    Shape<T> shape = value.rules().model().shape();
    Mapping stated = Binder.encode(shape, value.value());
    List<EncodedSourcePart> written =
        table.isPresent() && stated.entries().isEmpty()
            ? writer.blank(value).stream().toList()
            : value.value() instanceof SpecialIndexes special
                ? special.indexes().stream()
                    .flatMap(index -> index(index, table.orElseThrow()).stream())
                    .toList()
                : writer.parts(value, stated);
    List<EncodedSourcePart> parts =
        written.stream()
            .map(part -> table.map(it -> bound(part, it, value.subject())).orElse(part))
            .toList();
    if (parts.isEmpty()) {
      throw missing(value, shape.declarable());
    }
    List<Setting<T, ?>> differing = shape.differing(value.value(), decoded(value, parts, table));
    if (!differing.isEmpty()) {
      throw missing(value, differing);
    }
    return parts;
  }

  @SuppressWarnings("unchecked") // The rules of a value fix its type.
  private <T> T decoded(
      ModelValue<T> value, List<EncodedSourcePart> parts, Optional<SourceBinding> table) {
    var document = SourceDocument.newBuilder().addAllBindings(table.stream().toList());
    parts.forEach(part -> document.addFragments(part.getFragment()));
    return decoder.apply(document.build()).stream()
        .filter(
            other -> other.rules().equals(value.rules()) && other.subject().equals(value.subject()))
        .map(other -> (T) other.value())
        .findAny()
        .orElseGet(value.rules().model().shape()::empty);
  }

  private static <T> Refusal missing(ModelValue<T> value, List<Setting<T, ?>> settings) {
    Model<T> model = value.rules().model();
    List<Mention> names = new ArrayList<>();
    for (Setting<T, ?> setting : settings) {
      if (setting.type() instanceof CompoundType.Named) {
        Parts.records(Binder.encode(model.shape(), value.value()), setting.key())
            .forEach(record -> names.add(name(Parts.nameOf(record))));
      } else if (setting.in(value.value()).isPresent()) {
        names.add(setting);
      }
    }
    Mention what =
        model.isWhole()
            ? value.subject()
            : Reason.of("the %s of %s", term(model.noun()), value.subject());
    return names.isEmpty()
        ? Refusal.unsupported("%s", what)
        : Refusal.unsupported("%s (%s)", what, Reason.list(names));
  }

  private static EncodedSourcePart bound(
      EncodedSourcePart part, SourceBinding table, Subject owner) {
    var fragment = part.getFragment().toBuilder().setBindingId(table.getId());
    boolean ofTable = fragment.getYamlKey().getScope() == YAMLSourceKey.Scope.TABLE;
    if (owner.isPart() && !ofTable) {
      fragment.setSubject(partOf(table, owner.kind(), owner.part()));
    }
    return part.toBuilder().setFragment(fragment).build();
  }

  private static Reference.Builder partOf(SourceBinding table, String kind, String name) {
    return table.getObject().toBuilder()
        .setKind(kind)
        .addPath(table.getObject().getName())
        .setName(name);
  }

  private Optional<EncodedSourcePart> index(YdbIndex index, SourceBinding table) {
    String type =
        (IndexKinds.isLocal(index.kind()) ? "" : "GLOBAL USING ") + index.kind().spelling();
    List<Entry> common = new ArrayList<>();
    common.add(new Entry("type", Declaration.text(type)));
    common.add(new Entry("columns", YdbIndex.COLUMNS.type().write(index.columns())));
    if (!index.cover().isEmpty()) {
      common.add(new Entry("include", YdbIndex.COVER.type().write(index.cover())));
    }
    return indexKinds.stream()
        .findAny()
        .flatMap(claim ->
            writer
                .indexOptions(index, Binder.encode(IndexOptions.SHAPE, index.options()))
                .map(options ->
                    Parts.holding(
                        SourceFragment.newBuilder()
                            .setIndexKind(claim)
                            .setSelector(claim.getSelector())
                            .setSubject(partOf(table, Subject.INDEX, index.name()))
                            .setInheritedAttributes(Sources.mapping(common)),
                        options)));
  }
}
