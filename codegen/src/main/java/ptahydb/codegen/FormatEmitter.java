package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;
import static ptahydb.codegen.Java.constant;
import static ptahydb.codegen.Java.listOf;
import static ptahydb.codegen.Java.strings;

import java.util.List;

/** Emits what exports and HCL need beyond the models and their claims. */
final class FormatEmitter {
  private FormatEmitter() {}

  static void emit(Spec spec, Output out) {
    SpecNode formats = spec.file("formats");
    List<String> established =
        formats.get("hcl_of_go_provider").children().stream()
            .map(name -> Definitions.kind(spec, spec.model(name)))
            .toList();
    var facts =
        Java.holder("Formats", "Facts about the source formats.")
            .addField(constant(listOf(STRING), "HCL_OF_GO_PROVIDER", strings(established)));
    SpecNode order = formats.get("go_order");
    for (SpecNode place : order.children()) {
      String name = "GO_" + Java.constantName(place.key());
      facts.addField(constant(listOf(STRING), name, strings(order.texts(place.key()))));
    }
    out.add(facts);

    var types =
        Java.table(
            "GoType",
            "The types of exported Go fields.",
            column(STRING, "spelling"),
            column(STRING, "importPath"),
            column(listOf(TypeEmitter.KIND), "kinds"));
    for (SpecNode row : formats.get("go_types").children()) {
      Java.row(
          types,
          row.texts("of").getFirst(),
          "$S, $S, $L",
          row.text("go"),
          row.text("import"),
          Java.list(row.get("of").children().stream().map(TypeEmitter::kind)));
    }
    out.add(types);
  }
}
