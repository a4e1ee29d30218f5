package ptahydb.codegen;

import static ptahydb.codegen.Java.constant;
import static ptahydb.codegen.Java.listOf;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Emits the parts of Describe that are tables of the spec: source claims and predecessors. A
 * claim's selector is where its content goes: the model, then a slash and a group or a child.
 */
final class DescribeEmitter {
  private static final ClassName YAML_KEY = ClassName.get("ptahydb.wire", "YAMLSourceKey");
  private static final ClassName DIRECTIVE = ClassName.get("ptahydb.wire", "GoSourceDirective");
  private static final ClassName PREDECESSOR = ClassName.get("ptahydb.wire", "ModelPredecessor");
  private static final ClassName INPUT = ClassName.get("ptahydb.wire", "ValueInput");
  private static final ClassName INDEX_KIND = ClassName.get("ptahydb.wire", "SourceIndexKind");

  private final Spec spec;

  private DescribeEmitter(Spec spec) {
    this.spec = spec;
  }

  static void emit(Spec spec, Output out) {
    var emitter = new DescribeEmitter(spec);
    SpecNode claims = spec.file("claims");
    var yaml = spec.claims("yaml").stream().flatMap(emitter::yamlKeys);
    var go = spec.claims("go").stream().map(emitter::directive);
    var predecessors = spec.models().stream().flatMap(emitter::predecessors);
    out.add(
        Java.holder("DescribeTables", "The source claims and former identities of the models.")
            .addField(constant(listOf(YAML_KEY), "YAML_KEYS", Java.list(yaml)))
            .addField(constant(listOf(DIRECTIVE), "GO_DIRECTIVES", Java.list(go)))
            .addField(
                constant(INDEX_KIND, "INDEX_KINDS", emitter.indexKinds(claims.get("index_kinds"))))
            .addField(constant(Java.stringMap(), "GO_RENAMES", renames(claims.get("go"))))
            .addField(constant(listOf(PREDECESSOR), "PREDECESSORS", Java.list(predecessors))));
  }

  /** The kinds of the values that a claim gives: its model's, unless it lists others. */
  private CodeBlock declared(SpecNode claim) {
    List<SpecNode> names =
        claim.find("declares").map(SpecNode::children).orElse(List.of(claim.get("model")));
    List<SpecNode> models = names.stream().map(spec::model).toList();
    if (!models.stream().allMatch(Definitions::isState)) {
      throw claim.error("no source declares this model", "Name a path or facet model.");
    }
    return Java.strings(models.stream().map(model -> Definitions.kind(spec, model)).toList());
  }

  private static String scope(SpecNode model) {
    return Java.constantName(model.find("owner").map(SpecNode::text).orElse("document"));
  }

  private Stream<SettingSpec> declarable(SpecNode model) {
    return SettingSpec.of(spec, model).stream().filter(setting -> !setting.observedOnly());
  }

  private Stream<CodeBlock> yamlKeys(SpecNode claim) {
    SpecNode model = spec.model(claim.get("model"));
    List<String> groups = claim.texts("groups");
    List<String> settings =
        declarable(model)
            .filter(s -> groups.isEmpty() || groups.contains(s.node().text("group")))
            .map(SettingSpec::key)
            .toList();
    if (settings.isEmpty()) {
      throw claim.error("no setting is in these groups", "Name groups of the model's settings.");
    }
    List<String> keys = claim.find("key").map(key -> List.of(key.text())).orElse(settings);
    String selector =
        model.key()
            + (claim.find("key").isEmpty() || groups.isEmpty() ? "" : "/" + groups.getFirst());
    return keys.stream()
        .map(key ->
            CodeBlock.of(
                "$1T.newBuilder().setScope($1T.Scope.$2L).setKey($3S).setSelector($4S)"
                    + ".addAllModels($5L).build()",
                YAML_KEY,
                scope(model),
                key,
                selector,
                declared(claim)));
  }

  private CodeBlock directive(SpecNode claim) {
    SpecNode model = spec.model(claim.get("model"));
    SpecNode holder = claim.find("child").map(child -> holder(model, child)).orElse(model);
    Stream<String> settings =
        Stream.concat(Stream.of(holder), claim.get("with").children().stream().map(spec::model))
            .flatMap(this::declarable)
            .filter(setting -> !setting.isList() || setting.nested().isEmpty())
            .map(setting ->
                claim
                    .get("renames")
                    .find(setting.key())
                    .map(SpecNode::text)
                    .orElse(
                        claim.get("prefixes").text(setting.node().text("group")) + setting.key()));
    List<String> attributes =
        Stream.of(claim.texts("naming").stream(), settings, claim.texts("refused").stream())
            .flatMap(names -> names)
            .distinct()
            .toList();
    String selector = model.key() + claim.find("child").map(child -> "/" + child.text()).orElse("");
    return CodeBlock.of(
        "$1T.newBuilder().setScope($1T.Scope.$2L).setDirective($3S).setSelector($4S)"
            + ".addAllAttributes($5L).addAllModels($6L).build()",
        DIRECTIVE,
        scope(model),
        claim.text("directive"),
        selector,
        Java.strings(attributes),
        declared(claim));
  }

  /** The model of the records in the list that a child directive adds to. */
  private SpecNode holder(SpecNode model, SpecNode child) {
    SpecNode holder = model;
    for (String list : child.text().split("/", -1)) {
      holder =
          spec.model(
              holder
                  .get("settings")
                  .get(list)
                  .find("of")
                  .orElseThrow(() ->
                      child.error(
                          "the model has no list " + list, "Name a setting that holds records.")));
    }
    return holder;
  }

  /** From each attribute that is not named as its setting is, to that setting. */
  private static CodeBlock renames(SpecNode claims) {
    return CodeBlock.of(
        "$T.of($L)",
        Map.class,
        claims.children().stream()
            .flatMap(claim -> claim.get("renames").children().stream())
            .map(rename -> CodeBlock.of("$S, $S", rename.text(), rename.key()))
            .collect(CodeBlock.joining(",$W")));
  }

  /** A type is claimed with underscores and with spaces, bare and after its USING. */
  private CodeBlock indexKinds(SpecNode claim) {
    List<String> types =
        Stream.of("global", "local")
            .flatMap(reach ->
                claim.texts(reach).stream()
                    .flatMap(type -> Stream.of(type, type.replace('_', ' ')))
                    .flatMap(type -> Stream.of(type, reach + " using " + type)))
            .toList();
    return CodeBlock.of(
        "$T.newBuilder().addAllTypes($L).setSelector($S).addAllModels($L).build()",
        INDEX_KIND,
        Java.strings(types),
        claim.text("model"),
        declared(claim));
  }

  private Stream<CodeBlock> predecessors(SpecNode model) {
    return model.get("predecessors").children().stream()
        .map(former -> {
          String owner =
              former.find("owner").orElseGet(() -> spec.file("provider").get("id")).text();
          return CodeBlock.of(
              "$T.newBuilder().setKind($S).setRepresentation($T.Representation.$L)"
                  + ".setFormerOwner($S).setFormerKind($S).setSchemaVersion(1)"
                  + ".setDefinitionSha256($S).build()",
              PREDECESSOR,
              Definitions.kind(spec, model),
              INPUT,
              Java.constantName(former.text("representation")),
              owner,
              owner + "/" + model.key(),
              former.text("digest"));
        });
  }
}
