package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Optional;

/** Emits Ptah's own stores. */
final class StoreEmitter {
  private static final ClassName LAYOUT = ClassName.get("ptahydb.kernel.model", "StoreLayout");
  private static final ClassName PURPOSE = LAYOUT.nestedClass("Purpose");
  private static final ClassName OPTIONAL = ClassName.get(Optional.class);

  private StoreEmitter() {}

  static void emit(Spec spec, Output out) {
    var table =
        Java.table(
            "Store",
            "The tables in which Ptah keeps its records. One with a root name has no marker.",
            column(PURPOSE, "purpose"),
            column(ParameterizedTypeName.get(OPTIONAL, STRING), "rootName"),
            column(STRING, "attribute"),
            column(STRING, "marker"),
            column(TypeName.INT, "maxRecordBytes"),
            column(LAYOUT, "layout"),
            column(ParameterizedTypeName.get(OPTIONAL, STRING), "formerName"),
            column(ParameterizedTypeName.get(OPTIONAL, LAYOUT), "formerLayout"));
    for (SpecNode store : spec.file("stores").children()) {
      Java.row(
          table,
          store.key(),
          "$T.$L,$W$L,$W$S,$W$S,$W$L,$W$L,$W$L,$W$L",
          PURPOSE,
          Java.constantName(store.text("purpose")),
          Java.optional(store.find("root_name").map(name -> CodeBlock.of("$S", name.text()))),
          store.find("attribute").map(SpecNode::text).orElse(""),
          store.find("marker").map(SpecNode::text).orElse(""),
          store.find("max_record_bytes").map(SpecNode::text).orElse("0"),
          layout(store.get("layout")),
          Java.optional(store.find("former_name").map(name -> CodeBlock.of("$S", name.text()))),
          Java.optional(store.find("former_layout").map(StoreEmitter::layout)));
    }
    out.add(table);
  }

  private static CodeBlock layout(SpecNode layout) {
    List<SpecNode> columns = layout.get("columns").children();
    List<String> key =
        layout.get("key").children().stream()
            .map(name -> Spec.named(name, columns, "column", "the layout's columns").key())
            .toList();
    return CodeBlock.of(
        "new $T($L,$W$L)",
        LAYOUT,
        Java.strings(key),
        Java.list(columns.stream().map(StoreEmitter::storedColumn)));
  }

  private static CodeBlock storedColumn(SpecNode column) {
    return CodeBlock.of(
        "new $T($S, $L, $L, $T.$L, $S)",
        LAYOUT.nestedClass("Column"),
        column.key(),
        TypeEmitter.kind(column.get("type")),
        column.flag("nullable"),
        LAYOUT.nestedClass("Holds"),
        Java.constantName(column.find("holds").map(SpecNode::text).orElse("field")),
        column.find("field").map(SpecNode::text).orElse(column.key()));
  }
}
