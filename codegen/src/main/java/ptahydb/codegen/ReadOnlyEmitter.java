package ptahydb.codegen;

import java.util.List;
import java.util.Locale;

/** Emits what a read-only statement may call. */
final class ReadOnlyEmitter {
  private ReadOnlyEmitter() {}

  static void emit(Spec spec, Output out) {
    SpecNode file = spec.file("read-only");
    String words = (file.text("keywords") + " " + file.text("functions")).toUpperCase(Locale.ROOT);
    out.add(
        Java.holder("ReadOnlyWords", "What may stand before a bracket in a read-only statement.")
            .addField(
                Java.constant(
                    Java.listOf(Java.STRING),
                    "BEFORE_A_BRACKET",
                    Java.strings(List.of(words.split(" ", -1))))));
  }
}
