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
record HclLayout(Shape<?> shape) {
  static final String NAME = "name";
  static final String VALUE = "value";

  /** The blocks of one setting. */
  record Child(String key, HclLayout layout, boolean lone) {
    String type() {
      return lone ? key : singular(key);
    }

    boolean isLabelled() {
      return !lone && layout.shape().setting(NAME).isPresent();
    }
  }

  static String singular(String key) {
    return key.replaceFirst("ies$", "y").replaceFirst("s$", "");
  }

  /** The settings that hold options, each of which is a block with its name and a value. */
  List<String> options() {
    return shape.declarable().stream()
        .filter(setting -> setting.type() instanceof CompoundType.Options)
        .map(Setting::key)
        .toList();
  }

  List<Child> children() {
    List<Child> children = new ArrayList<>();
    for (Setting<?, ?> setting : shape.declarable()) {
      if (setting.type() instanceof CompoundType.Holder<?, ?> holder) {
        boolean lone = holder instanceof CompoundType.Nested;
        children.add(new Child(setting.key(), new HclLayout(holder.shape()), lone));
      }
    }
    return children;
  }

  /** The list of a record that is nothing else, as a table's column families are. */
  Optional<Child> onlyList() {
    return children().stream()
        .filter(Child::isLabelled)
        .filter(_ -> shape.declarable().size() == 1)
        .findAny();
  }

  List<HCLSourceAttribute> attributes(String... except) {
    return shape.declarable().stream()
        .filter(setting -> !(setting.type() instanceof CompoundType.Holder))
        .filter(setting ->
            !List.of(except).contains(setting.key()) && !options().contains(setting.key()))
        .map(setting -> attribute(setting.key(), kind(setting)))
        .toList();
  }

  List<HCLSourceChild> childClaims() {
    List<HCLSourceChild> claims = new ArrayList<>();
    for (Child child : children()) {
      claims.add(
          HCLSourceChild.newBuilder()
              .setType(child.type())
              .setUnlabeled(!child.isLabelled())
              .addAllAttributes(child.layout().attributes(NAME))
              .build());
      if (child.lone()) {
        claims.addAll(child.layout().childClaims());
      }
    }
    for (String key : options()) {
      claims.add(
          HCLSourceChild.newBuilder()
              .setType(singular(key))
              .addAttributes(attribute(VALUE, Kind.TEXT))
              .build());
    }
    return claims;
  }

  static HCLSourceAttribute attribute(String name, Kind kind) {
    return HCLSourceAttribute.newBuilder().setName(name).setKind(kind).build();
  }

  /** TEXT takes a value of any type as it is written, and is the only kind that takes a number. */
  private static Kind kind(Setting<?, ?> setting) {
    if (setting.type() instanceof ScalarType<?> scalar) {
      return switch (scalar.form()) {
        case NUMBER -> Kind.TEXT;
        case BOOLEAN -> Kind.BOOL;
        case TEXT, NULL -> Kind.STRING;
      };
    }
    return Kind.TEXT_LIST;
  }
}
