package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;

import com.palantir.javapoet.TypeName;

/** Emits YDB's permissions, each under the name of its keywords. */
final class PermissionEmitter {
  private PermissionEmitter() {}

  static void emit(Spec spec, Output out) {
    var table =
        Java.table(
            "Permission",
            "What a GRANT can give.",
            column(STRING, "key"),
            column(STRING, "keywords"),
            column(TypeName.BOOLEAN, "describes"));
    for (SpecNode permission : spec.file("permissions").children()) {
      String keywords = permission.text("keywords");
      Java.row(
          table,
          keywords.replace(' ', '_'),
          "$S, $S, $L",
          permission.key(),
          keywords,
          permission.flag("describes"));
    }
    out.add(table);
  }
}
