package ptahydb.plugin.hcl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.table.IndexKinds;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.source.Declaration.Form;
import ptahydb.kernel.source.Declaration.Mapping;
import ptahydb.kernel.source.Declaration.Scalar;
import ptahydb.plugin.export.FormatWriter;
import ptahydb.plugin.export.Parts;
import ptahydb.plugin.hcl.HclLayout.Child;
import ptahydb.plugin.wire.Sources;
import ptahydb.wire.EncodedFragment.Placement;
import ptahydb.wire.EncodedSourcePart;
import ptahydb.wire.HCLSourceAttribute;
import ptahydb.wire.HCLSourceAttribute.Kind;
import ptahydb.wire.HCLSourceBlock;
import ptahydb.wire.HCLSourceBlock.Site;
import ptahydb.wire.SourceBlock;
import ptahydb.wire.SourceFragment;

/** Writes values as the blocks, overrides and index attributes of these claims. */
public record HclWriter(List<HCLSourceBlock> claims) implements FormatWriter {
  @Override
  public List<EncodedSourcePart> parts(ModelValue<?> value, Mapping stated) {
    return claims.stream()
        .filter(claim -> claim.getSelector().equals(value.rules().model().kind()))
        .flatMap(claim -> parts(claim, value, stated))
        .toList();
  }

  private static Stream<EncodedSourcePart> parts(
      HCLSourceBlock claim, ModelValue<?> value, Mapping stated) {
    var layout = HclLayout.of(value.rules().model().shape());
    if (claim.getSite() == Site.TOP_LEVEL) {
      SchemePath path = value.subject().path();
      SourceBlock.Builder block = block(claim, layout, stated);
      if (!path.directory().isEmpty()) {
        block.addLabelsBuilder().setValue(path.directory());
      }
      block.addLabelsBuilder().setValue(path.name());
      return Stream.of(Parts.of(fragment(claim).setBlock(block), Placement.AFTER_TABLES));
    }
    if (claim.getSite() != Site.IN_TABLE) {
      return Stream.of(
          Parts.holding(
              fragment(claim), Declaration.mapping(taken(claim.getAttributesList(), stated))));
    }
    return layout
        .onlyList()
        .map(list ->
            Parts.records(stated, list.key()).stream()
                .map(item -> block(claim, list.layout(), item)))
        .orElseGet(() -> Stream.of(block(claim, layout, stated)))
        .map(block -> Parts.of(fragment(claim).setBlock(block), Placement.WITHIN_TABLE));
  }

  @Override
  public Optional<EncodedSourcePart> blank(ModelValue<?> value) {
    return at(value.subject().isPart() ? Site.INDEX_ATTRIBUTES : Site.TABLE_PLATFORM)
        .filter(claim -> claim.getModelsList().contains(value.rules().model().kind()))
        .map(claim -> Parts.holding(fragment(claim), Declaration.mapping(List.of())));
  }

  /** A local index needs the block that makes its table a column table. */
  @Override
  public Optional<Mapping> indexOptions(YdbIndex index, Mapping options) {
    boolean columnTables =
        claims.stream().anyMatch(claim -> claim.getSelector().equals(ColumnStorage.MODEL.kind()));
    return at(Site.INDEX_ATTRIBUTES)
        .filter(_ -> columnTables || !IndexKinds.isLocal(index.kind()))
        .map(claim -> Declaration.mapping(taken(claim.getAttributesList(), options)));
  }

  private Optional<HCLSourceBlock> at(Site site) {
    return claims.stream().filter(claim -> claim.getSite() == site).findAny();
  }

  private static SourceFragment.Builder fragment(HCLSourceBlock claim) {
    return SourceFragment.newBuilder().setHclBlock(claim).setSelector(claim.getSelector());
  }

  private static SourceBlock.Builder block(HCLSourceBlock claim, HclLayout layout, Mapping stated) {
    return SourceBlock.newBuilder()
        .setType(claim.getType())
        .setAttributes(Sources.mapping(taken(claim.getAttributesList(), stated)))
        .addAllChildren(children(layout, stated));
  }

  private static List<SourceBlock> children(HclLayout layout, Mapping stated) {
    List<SourceBlock> blocks = new ArrayList<>();
    for (Child child : layout.children()) {
      for (Mapping record : records(child, stated)) {
        var block =
            SourceBlock.newBuilder()
                .setType(child.type())
                .setAttributes(Sources.mapping(taken(child.attributes(), record)));
        if (child.isLabelled()) {
          block.addLabelsBuilder().setValue(Parts.nameOf(record));
        }
        blocks.add(block.build());
        if (child.holds() == HclLayout.Holds.RECORD) {
          blocks.addAll(children(child.layout(), record));
        }
      }
    }
    return blocks;
  }

  private static List<Mapping> records(Child child, Mapping stated) {
    Stream<Mapping> held = stated.get(child.key()).stream().map(Binder::mapping);
    return switch (child.holds()) {
      case LIST -> Parts.records(stated, child.key());
      case RECORD -> held.toList();
      case OPTIONS ->
          held.flatMap(options -> options.entries().stream())
              .map(option ->
                  Declaration.mapping(
                      List.of(
                          new Entry(HclLayout.NAME, Declaration.text(option.key())),
                          new Entry(HclLayout.VALUE, option.value()))))
              .toList();
    };
  }

  /** The stated settings that are attributes, each in a form that Ptah writes for its kind. */
  private static List<Entry> taken(List<HCLSourceAttribute> attributes, Mapping stated) {
    return attributes.stream()
        .flatMap(attribute ->
            stated.get(attribute.getName()).stream()
                .map(value -> new Entry(attribute.getName(), spelled(attribute.getKind(), value))))
        .toList();
  }

  private static Declaration spelled(Kind kind, Declaration value) {
    if (!(value instanceof Scalar(Form form, String text, _)) || kind == Kind.BOOL) {
      return value;
    }
    boolean bare =
        kind == Kind.TEXT && form == Form.NUMBER && text.chars().allMatch(Character::isDigit);
    return bare ? value : Declaration.text(text);
  }
}
