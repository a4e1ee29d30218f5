package ptahydb.workbench.rules;

import static ptahydb.wire.HCLSourceBlock.Site.INDEX_ATTRIBUTES;
import static ptahydb.wire.HCLSourceBlock.Site.IN_TABLE;
import static ptahydb.wire.HCLSourceBlock.Site.TABLE_PLATFORM;
import static ptahydb.wire.HCLSourceBlock.Site.TOP_LEVEL;
import static ptahydb.wire.SourceDocument.Format.HCL;
import static ptahydb.wire.ValueInput.Representation.DESIRED;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.HCLSourceAttribute.Kind;
import ptahydb.wire.HCLSourceBlock.Naming;

/** The HCL that an engine claims, and the content of a fragment under such a claim. */
final class HclRules {
  /** Blocks that Ptah or one of its built-in engines reads. A block has one owner. */
  private static final Set<String> TAKEN =
      Set.of(
          """
          check column composite constraint data domain enum env exclude extension foreign_key
          function index materialized partition permission platform policy primary_key procedure
          range role row_security schema sequence synonym table trigger unique view
          """
              .split("\\s+"));

  private HclRules() {}

  static void claims(Target target, Field engine) {
    engine.names("hcl_source.header_kinds", Syntax.LINE);
    Set<String> described = new HashSet<>();
    for (Field claim : engine.uniqueBy("hcl_source.blocks", "site", "type")) {
      claim.all(Syntax.HCL_NAME, "type").all(Syntax.NOT_BLANK, "selector").present("models");
      target.modelled(claim.each("models"), DESIRED);
      Set<String> models = claim.names("models");
      // PostgreSQL holds the attributes of a table, and the workbench has no routines.
      Field site = claim.at("site").is(TOP_LEVEL, IN_TABLE, INDEX_ATTRIBUTES, TABLE_PLATFORM);
      if (site.holds(TABLE_PLATFORM)) {
        site.must(target.offers("source.hcl-platform"), "needs source.hcl-platform");
        claim.absent("in a platform claim", "inherited").at("type").is(target.engine().getId());
        claim.each("attributes.kind").forEach(kind -> kind.is(Kind.STRING));
      } else {
        claim.each("models").forEach(kind -> ClaimRules.readsFormat(target, kind, HCL));
        described.addAll(models);
      }
      shape(claim);
    }
    for (Field model : engine.each("value_models")) {
      if (engine.has("hcl_source")
          && model.each("source_formats").stream().anyMatch(format -> format.holds(HCL))) {
        model.at("kind").among(described, "named by an HCL block, since it reads HCL");
      }
    }
  }

  private static void shape(Field claim) {
    Set<String> taken = new HashSet<>(attributes(claim));
    if (claim.at("site").holds(TOP_LEVEL)) {
      claim.specified("naming").optional(Syntax.LINE, "grant_kind");
      if (claim.at("naming").holds(Naming.SCHEMA_AND_NAME, Naming.SCHEMA_AND_QUALIFIED_NAME)) {
        claim.at("attributes").must(taken.add("schema"), "must leave schema to the naming");
      }
    } else {
      claim.absent("below the top level", "naming", "grant_kind", "declares_type");
    }
    if (!isBlock(claim)) {
      claim.absent("outside a block of the provider's", "children");
      if (claim.at("site").holds(INDEX_ATTRIBUTES)) {
        claim.at("type").is("index");
        claim.each("inherited").forEach(name -> name.is("type", "ops"));
      }
      return;
    }
    claim.absent("in a block of the provider's", "inherited");
    claim.at("type").must(!TAKEN.contains(claim.text("type")), "must not be a block of Ptah's");
    for (Field child : claim.each("children")) {
      Field type = child.at("type").matches(Syntax.HCL_NAME);
      type.must(taken.add(type.text()), "must differ from the block's other names");
      attributes(child);
    }
  }

  private static Set<String> attributes(Field holder) {
    for (Field attribute : holder.each("attributes")) {
      if (attribute.specified("kind").at("kind").holds(Kind.REFERENCE, Kind.REFERENCES)) {
        attribute.all(Syntax.HCL_NAME, "refers");
      } else {
        attribute.absent("outside a reference", "refers", "optional");
      }
    }
    return holder.names("attributes.name", Syntax.HCL_NAME);
  }

  static boolean isBlock(Field claim) {
    return claim.at("site").holds(TOP_LEVEL, IN_TABLE);
  }

  /** The scope that YAML and Go would call the claim's site. */
  static String scope(Field claim) {
    Field site = claim.at("site");
    return site.holds(TOP_LEVEL) ? "DOCUMENT" : site.holds(INDEX_ATTRIBUTES) ? "INDEX" : "TABLE";
  }

  static void content(Field fragment, Field claim) {
    if (!isBlock(claim)) {
      values(fragment.present("value.mapping").at("value.mapping"), claim);
      return;
    }
    Field block = fragment.at("block").keeps(claim, "type");
    values(block.at("attributes"), claim);
    block.atMost(claim.at("site").holds(TOP_LEVEL) ? 2 : 0, "labels");
    Map<String, Field> shapes = Field.distinct(claim.each("children"), child -> child.text("type"));
    for (Field child : block.each("children")) {
      Field shape = child.at("type").lookUp(shapes, "a child of the claim");
      child.absent("in a child", "children");
      child.must(
          child.count("labels") == (shape.has("unlabeled") ? 0 : 1),
          "must have its claim's labels");
      values(child.at("attributes"), shape);
    }
    Field.distinct(
        block.each("children").stream().filter(child -> child.has("labels")).toList(),
        child -> List.of(child.text("type"), child.texts("labels.value")));
  }

  /** Each value is one that Ptah reads or writes for its attribute's kind. */
  static void values(Field mapping, Field shape) {
    Map<String, Field> attributes = Field.distinct(shape.each("attributes"), a -> a.text("name"));
    for (Field entry : mapping.each("entries")) {
      Field kind = entry.at("key").lookUp(attributes, "a claimed attribute").at("kind");
      Field value = entry.at("value");
      if (kind.holds(Kind.BOOL)) {
        value.present("boolean");
      } else if (kind.holds(Kind.TEXT_LIST)) {
        value.present("sequence").each("sequence.values").forEach(item -> item.present("text"));
      } else if (kind.holds(Kind.TEXT) && value.has("number")) {
        value.at("number").must(value.text("number").matches("[0-9]+"), "must be a whole number");
      } else if (kind.holds(Kind.STRING, Kind.TEXT)) {
        value.present("text");
      }
    }
  }
}
