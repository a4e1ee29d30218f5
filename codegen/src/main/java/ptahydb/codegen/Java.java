package ptahydb.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names and the pieces of Java that every emitter uses. */
final class Java {
  static final String PACKAGE = "ptahydb.generated";
  static final ClassName STRING = ClassName.get(String.class);

  private Java() {}

  static ClassName generated(String name) {
    return ClassName.get(PACKAGE, name);
  }

  static TypeName listOf(TypeName element) {
    return ParameterizedTypeName.get(ClassName.get(List.class), element);
  }

  static TypeName stringMap() {
    return ParameterizedTypeName.get(ClassName.get(Map.class), STRING, STRING);
  }

  /** {@code schema.read-sql} and {@code EnableX} become SCHEMA_READ_SQL and ENABLE_X. */
  static String constantName(String key) {
    return key.replaceAll("(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]", "_").toUpperCase(Locale.ROOT);
  }

  /** {@code read_from} becomes ReadFrom. */
  static String typeName(String key) {
    return Arrays.stream(key.split("[_-]", -1))
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
        .collect(Collectors.joining());
  }

  /** {@code read_from} becomes readFrom. */
  static String memberName(String key) {
    return key.charAt(0) + typeName(key).substring(1);
  }

  static CodeBlock list(Stream<CodeBlock> items) {
    return CodeBlock.of("$T.of($L)", List.class, items.collect(CodeBlock.joining(",$W")));
  }

  static CodeBlock optional(Optional<CodeBlock> value) {
    return value
        .map(present -> CodeBlock.of("$T.of($L)", Optional.class, present))
        .orElseGet(() -> CodeBlock.of("$T.empty()", Optional.class));
  }

  static CodeBlock strings(List<String> items) {
    return list(items.stream().map(item -> CodeBlock.of("$S", item)));
  }

  static FieldSpec constant(TypeName type, String name, CodeBlock value) {
    return FieldSpec.builder(type, name, PUBLIC, STATIC, FINAL).initializer(value).build();
  }

  /** A class of constants and static methods. */
  static TypeSpec.Builder holder(String name, String javadoc) {
    return TypeSpec.classBuilder(name)
        .addModifiers(PUBLIC, FINAL)
        .addJavadoc(javadoc)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
  }

  static ParameterSpec column(TypeName type, String name) {
    return ParameterSpec.builder(type, name).build();
  }

  /**
   * An enum that is a table: a field and an accessor for each column. Add rows with {@link #row}.
   */
  static TypeSpec.Builder table(String name, String javadoc, ParameterSpec... columns) {
    var table =
        TypeSpec.enumBuilder(name)
            .addModifiers(PUBLIC)
            .addJavadoc(javadoc)
            // Error Prone cannot see that List.of is immutable, and would have an accessor that
            // implements an interface marked as an override.
            .addAnnotation(
                AnnotationSpec.builder(SuppressWarnings.class)
                    .addMember("value", "{$S, $S}", "ImmutableEnumChecker", "MissingOverride")
                    .build());
    var constructor = MethodSpec.constructorBuilder();
    for (ParameterSpec column : columns) {
      constructor.addParameter(column).addStatement("this.$N = $N", column, column);
      table
          .addField(column.type(), column.name(), PRIVATE, FINAL)
          .addMethod(
              MethodSpec.methodBuilder(column.name())
                  .addModifiers(PUBLIC)
                  .returns(column.type())
                  .addStatement("return $N", column)
                  .build());
    }
    return table.addMethod(constructor.build());
  }

  static void row(TypeSpec.Builder table, String key, String format, Object... cells) {
    table.addEnumConstant(constantName(key), TypeSpec.anonymousClassBuilder(format, cells).build());
  }
}
