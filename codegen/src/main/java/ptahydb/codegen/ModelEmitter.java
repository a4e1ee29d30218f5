package ptahydb.codegen;

import static javax.lang.model.element.Modifier.PUBLIC;
import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;
import static ptahydb.codegen.Java.constant;
import static ptahydb.codegen.Java.constantName;
import static ptahydb.codegen.Java.memberName;
import static ptahydb.codegen.SettingSpec.KERNEL;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Emits a record for each model, with the table of settings that the kernel's walkers read. */
final class ModelEmitter {
  private static final ClassName SETTING = ClassName.get(KERNEL, "Setting");
  private static final ClassName SHAPE = ClassName.get(KERNEL, "Shape");
  private static final ClassName MODEL = ClassName.get(KERNEL, "Model");

  private ModelEmitter() {}

  static void emit(Spec spec, Output out) {
    List<CodeBlock> models = new ArrayList<>();
    for (SpecNode model : spec.models()) {
      ClassName name = Java.generated(model.text("record"));
      List<SettingSpec> settings = SettingSpec.of(spec, model);
      settings.forEach(SettingSpec::check);
      TypeSpec.Builder record = record(name, model, settings);
      if (!model.text("placement").equals("part")) {
        record.addField(
            constant(ParameterizedTypeName.get(MODEL, name), "MODEL", model(spec, model)));
        models.add(CodeBlock.of("$T.MODEL", name));
      }
      out.add(record);
      settings.stream()
          .filter(setting -> setting.node().find("values").isPresent())
          .forEach(setting -> out.add(choice(setting)));
    }
    TypeName anyModel = ParameterizedTypeName.get(MODEL, WildcardTypeName.subtypeOf(Object.class));
    out.add(
        Java.holder("Models", "Every model the host sees.")
            .addField(constant(Java.listOf(anyModel), "ALL", Java.list(models.stream()))));
  }

  private static TypeSpec.Builder record(
      ClassName name, SpecNode model, List<SettingSpec> settings) {
    var components = MethodSpec.constructorBuilder();
    var record = TypeSpec.recordBuilder(name).addModifiers(PUBLIC);
    List<CodeBlock> arguments = new ArrayList<>();
    for (SettingSpec setting : settings) {
      String member = memberName(setting.key());
      boolean required = setting.node().flag("required");
      TypeName value = setting.javaType();
      CodeBlock getter;
      TypeName component;
      if (setting.isList()) {
        component = value;
        getter = CodeBlock.of("it -> $T.stated(it.$L())", SETTING, member);
      } else if (required) {
        component = value.isBoxedPrimitive() ? value.unbox() : value;
        getter = CodeBlock.of("it -> $T.of(it.$L())", Optional.class, member);
      } else {
        component = ParameterizedTypeName.get(ClassName.get(Optional.class), value);
        getter = CodeBlock.of("$T::$L", name, member);
      }
      var parameter = ParameterSpec.builder(component, member);
      setting.node().find("about").ifPresent(about -> parameter.addJavadoc("$L\n", about.text()));
      components.addParameter(parameter.build());
      String lookup = setting.isList() ? "list" : required ? "required" : "optional";
      arguments.add(CodeBlock.of("draft.$L($L)", lookup, constantName(setting.key())));
      record.addField(
          constant(
              ParameterizedTypeName.get(SETTING, name, value),
              constantName(setting.key()),
              CodeBlock.of(
                  "new $T<>($L,$W$S,$W$L,$W$L,$W$L)",
                  SETTING,
                  settings.indexOf(setting),
                  setting.key(),
                  setting.valueType(),
                  getter,
                  facts(setting))));
    }
    CodeBlock shape =
        CodeBlock.of(
            "new $T<>($L,$Wdraft -> new $T($L))",
            SHAPE,
            Java.list(settings.stream().map(s -> CodeBlock.of(constantName(s.key())))),
            name,
            CodeBlock.join(arguments, ",$W"));
    return record
        .addJavadoc("$L\n", model.text("about"))
        .recordConstructor(components.build())
        .addField(constant(ParameterizedTypeName.get(SHAPE, name), "SHAPE", shape));
  }

  private static CodeBlock facts(SettingSpec setting) {
    SpecNode node = setting.node();
    List<String> traits = new ArrayList<>();
    if (node.flag("required")) {
      traits.add("REQUIRED");
    }
    if (node.text("omitted").equals("keep")) {
      traits.add("KEPT_WHEN_OMITTED");
    }
    if (setting.observedOnly()) {
      traits.add("OBSERVED_ONLY");
    }
    if (setting.reportsLoss()) {
      traits.add("REPORTS_LOSS");
    }
    return CodeBlock.of(
        "new $T.Facts($L,$W$L,$W$L,$W$T.Alter.$L,$W$L,$W$S,$W$L)",
        SETTING,
        Java.list(traits.stream().map(trait -> CodeBlock.of("$T.Trait.$L", SETTING, trait))),
        Java.optional(node.find("default").map(value -> CodeBlock.of("$S", value.text()))),
        Java.optional(node.find("default_from").map(key -> CodeBlock.of("$S", key.text()))),
        SETTING,
        constantName(node.find("alter").map(SpecNode::text).orElse("in-place")),
        requirement(setting.spec(), node),
        node.text("group"),
        Java.strings(node.texts("native")));
  }

  private static CodeBlock requirement(Spec spec, SpecNode gated) {
    // A connected plan is given the session's capabilities only, so any other would always refuse.
    List<SpecNode> stated = new ArrayList<>(spec.file("capabilities").get("session").children());
    stated.addAll(spec.file("capabilities").get("common").children());
    return Java.optional(
        gated
            .find("requires")
            .map(key -> Spec.named(key, stated, "session capability", "spec/capabilities.yaml"))
            .map(TargetEmitter::capability));
  }

  private static CodeBlock model(Spec spec, SpecNode model) {
    boolean declarable =
        model.text("placement").equals("path") && !model.get("settings").children().isEmpty();
    if (declarable != model.find("scope").isPresent()) {
      throw model.error("scope and placement disagree", "State scope exactly for placement path.");
    }
    if (model.find("sources").isPresent() != model.find("sample").isPresent()) {
      throw model.error("sources and sample go together", "Give the contract suite a sample.");
    }
    if (!declarable && model.find("sources").isPresent()) {
      throw model.error("sources and placement disagree", "Claim a facet in claims.yaml.");
    }
    if (model.text("placement").equals("path") == model.find("owner").isPresent()) {
      throw model.error("owner and placement disagree", "State owner for a facet or a step.");
    }
    return CodeBlock.of(
        "new $T<>($S,$W$S,$W$S,$W$T.Placement.$L,$W$S,$WSHAPE,$W$L,$W$L,$W$L,$W$L)",
        MODEL,
        Definitions.kind(spec, model),
        model.text("noun"),
        model.text("display_name"),
        MODEL,
        constantName(model.text("placement")),
        model.find("owner").map(SpecNode::text).orElse(Definitions.kind(spec, model)),
        requirement(spec, model),
        Java.optional(
            model
                .find("scope")
                .map(scope ->
                    CodeBlock.of(
                        "new $T.Scope($S, $S, $S)",
                        MODEL,
                        scope.text("selector"),
                        scope.text("grant"),
                        scope.text("header")))),
        Java.optional(
            model
                .find("sources")
                .map(sources ->
                    CodeBlock.of(
                        "new $T.Standalone($S, $L, $L)",
                        MODEL,
                        sources.text("yql"),
                        model.flag("database_wide"),
                        model.text("omitted").equals("keep")))),
        Java.list(
            Definitions.of(spec, model).stream()
                .map(definition ->
                    CodeBlock.of(
                        "new $T.Definition($T.Representation.$L,$W$S,$W$S,$W$S)",
                        MODEL,
                        MODEL,
                        constantName(definition.representation()),
                        definition.kind(),
                        definition.json(),
                        definition.digest()))));
  }

  private static TypeSpec.Builder choice(SettingSpec setting) {
    var table =
        Java.table(
                setting.node().text("record"),
                "The values of " + setting.key() + ".",
                column(STRING, "spelling"),
                column(STRING, "nativeName"))
            .addSuperinterface(ClassName.get(KERNEL, "Choice"));
    setting
        .choices()
        .forEach(value -> Java.row(table, value.key(), "$S, $S", value.key(), value.text()));
    return table;
  }
}
