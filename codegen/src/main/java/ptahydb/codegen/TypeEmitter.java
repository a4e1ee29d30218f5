package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;
import static ptahydb.codegen.Java.listOf;
import static ptahydb.codegen.Java.strings;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Emits what the names of column types mean. */
final class TypeEmitter {
  static final ClassName KIND = ClassName.get("ptahydb.kernel.type", "ColumnType", "Kind");
  private static final ClassName CAPABILITY = Java.generated("Capability");

  private TypeEmitter() {}

  static void emit(Spec spec, Output out) {
    SpecNode types = spec.file("types");
    requireUniqueNames(types.get("aliases"), types.get("refused"));
    requireUniqueNames(types.get("yql_aliases"));
    out.add(aliases(spec, types.get("aliases").children()));
    out.add(
        Java.holder("TypeNames", "The type names and facts that are not SQL aliases.")
            .addField(
                Java.constant(
                    listOf(KIND),
                    "NATIVE",
                    Java.list(types.get("native").children().stream().map(TypeEmitter::kind))))
            .addField(
                Java.constant(
                    mapOf(STRING, STRING),
                    "REFUSED",
                    byName(types.get("refused"), row -> CodeBlock.of("$S", row.text("advice")))))
            .addField(
                Java.constant(
                    mapOf(STRING, KIND),
                    "YQL_ALIASES",
                    byName(types.get("yql_aliases"), row -> kind(row.get("type")))))
            .addField(
                Java.constant(
                    mapOf(KIND, CAPABILITY),
                    "DEFAULT_NEEDS",
                    map(
                        types.get("default_needs").children().stream()
                            .map(row -> entry(kind(row.get("type")), required(spec, row)))))));
  }

  private static TypeSpec.Builder aliases(Spec spec, List<SpecNode> rows) {
    ClassName arguments = Java.generated("TypeAlias").nestedClass("Arguments");
    var forms =
        TypeSpec.enumBuilder(arguments)
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc("What may stand in parentheses after a name.");
    rows.stream().map(TypeEmitter::argumentsOf).distinct().forEach(forms::addEnumConstant);
    var table =
        Java.table(
            "TypeAlias",
            "The SQL names of column types, in upper case.",
            column(listOf(STRING), "names"),
            column(KIND, "kind"),
            column(arguments, "arguments"),
            column(TypeName.BOOLEAN, "widens"),
            column(TypeName.BOOLEAN, "serial"),
            column(listOf(CAPABILITY), "requires"));
    for (SpecNode row : rows) {
      Java.row(
          table,
          row.texts("names").getFirst(),
          "$L, $L, $T.$L, $L, $L, $L",
          strings(row.texts("names")),
          kind(row.get("type")),
          arguments,
          argumentsOf(row),
          row.flag("widens"),
          row.flag("serial"),
          Java.list(row.find("requires").stream().map(_ -> required(spec, row))));
    }
    return table.addType(forms.build());
  }

  private static void requireUniqueNames(SpecNode... lists) {
    var seen = new HashSet<String>();
    for (SpecNode list : lists) {
      for (SpecNode row : list.children()) {
        for (SpecNode name : row.get("names").children()) {
          if (!seen.add(name.text())) {
            throw name.error(name.text() + " has two meanings", "List the name once.");
          }
        }
      }
    }
  }

  private static String argumentsOf(SpecNode row) {
    return Java.constantName(row.find("arguments").map(SpecNode::text).orElse("none"));
  }

  static CodeBlock kind(SpecNode type) {
    return CodeBlock.of("$T.$L", KIND, Java.constantName(type.text()));
  }

  private static CodeBlock required(Spec spec, SpecNode row) {
    return TargetEmitter.capability(spec.capability(row.get("requires")));
  }

  private static CodeBlock byName(SpecNode rows, Function<SpecNode, CodeBlock> value) {
    return map(
        rows.children().stream()
            .flatMap(row ->
                row.texts("names").stream()
                    .map(name -> entry(CodeBlock.of("$S", name), value.apply(row)))));
  }

  private static CodeBlock entry(CodeBlock key, CodeBlock value) {
    return CodeBlock.of("$T.entry($L, $L)", Map.class, key, value);
  }

  private static CodeBlock map(Stream<CodeBlock> entries) {
    return CodeBlock.of("$T.ofEntries($L)", Map.class, entries.collect(CodeBlock.joining(",$W")));
  }

  private static TypeName mapOf(TypeName key, TypeName value) {
    return ParameterizedTypeName.get(ClassName.get(Map.class), key, value);
  }
}
