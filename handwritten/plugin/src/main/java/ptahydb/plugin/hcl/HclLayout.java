package ptahydb.plugin.hcl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.model.CompoundType;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.model.Shape;
import ptahydb.wire.HCLSourceAttribute;
import ptahydb.wire.HCLSourceAttribute.Kind;
import ptahydb.wire.HCLSourceChild;

/**
 * How a record lies in a block: a setting that holds records is a child block for each, and any
 * other is an attribute. Ptah nests blocks one level deep, so the children of a lone child stand
 * beside it.
 */
record HclLayout(List<HCLSourceAttribute> attributes, List<Child> children) {
  static final String NAME = "name";
  static final String VALUE = "value";

  private static final HclLayout OPTION =
      new HclLayout(List.of(attribute(NAME, Kind.STRING), attribute(VALUE, Kind.TEXT)), List.of());
  private static final HclLayout COLUMN =
      new HclLayout(
          List.of(
              attribute(NAME, Kind.STRING),
              attribute("type", Kind.TEXT),
              attribute("not_null", Kind.BOOL)),
          List.of());

  /** What the blocks of a setting make together. */
  enum Holds {
    RECORD,
    LIST,
    /** A mapping from each block's label to its value. */
    OPTIONS
  }

  /** The blocks of one setting. A record's name is its block's label. */
  record Child(String key, HclLayout layout, Holds holds) {
    String type() {
      return holds == Holds.RECORD ? key : key.replaceFirst("ies$", "y").replaceFirst("s$", "");
    }

    boolean isLabelled() {
      return layout.attributes().size() > attributes().size();
    }

    List<HCLSourceAttribute> attributes() {
      return layout.without(NAME).attributes();
    }
  }

  static HclLayout of(Shape<?> shape) {
    List<HCLSourceAttribute> attributes = new ArrayList<>();
    List<Child> children = new ArrayList<>();
    for (Setting<?, ?> setting : shape.declarable()) {
      String key = setting.key();
      switch (setting.type()) {
        case CompoundType.Nested<?> one ->
            children.add(new Child(key, of(one.shape()), Holds.RECORD));
        case CompoundType.Holder<?, ?> list ->
            children.add(new Child(key, of(list.shape()), Holds.LIST));
        case CompoundType.Columns _ -> children.add(new Child(key, COLUMN, Holds.LIST));
        case CompoundType.Options _ -> children.add(new Child(key, OPTION, Holds.OPTIONS));
        case CompoundType.Words<?> _, CompoundType.TypedLiteral _ ->
            attributes.add(attribute(key, Kind.TEXT_LIST));
        case ScalarType<?> scalar -> attributes.add(attribute(key, kind(scalar)));
      }
    }
    return new HclLayout(attributes, children);
  }

  HclLayout without(String attribute) {
    return new HclLayout(
        attributes.stream().filter(one -> !one.getName().equals(attribute)).toList(), children);
  }

  /** The list of a record that is nothing else, as a table's column families are. */
  Optional<Child> onlyList() {
    return attributes.isEmpty() && children.size() == 1
        ? Optional.of(children.getFirst())
        : Optional.empty();
  }

  List<HCLSourceChild> childClaims() {
    List<HCLSourceChild> claims = new ArrayList<>();
    for (Child child : children) {
      claims.add(
          HCLSourceChild.newBuilder()
              .setType(child.type())
              .setUnlabeled(!child.isLabelled())
              .addAllAttributes(child.attributes())
              .build());
      if (child.holds() == Holds.RECORD) {
        claims.addAll(child.layout().childClaims());
      }
    }
    return claims;
  }

  static HCLSourceAttribute attribute(String name, Kind kind) {
    return HCLSourceAttribute.newBuilder().setName(name).setKind(kind).build();
  }

  /** TEXT takes a value of any type as it is written, and is the only kind that takes a number. */
  private static Kind kind(ScalarType<?> scalar) {
    return switch (scalar.form()) {
      case NUMBER -> Kind.TEXT;
      case BOOLEAN -> Kind.BOOL;
      case TEXT, NULL -> Kind.STRING;
    };
  }
}
