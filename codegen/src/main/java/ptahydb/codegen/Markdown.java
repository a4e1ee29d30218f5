package ptahydb.codegen;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The pieces that the generated pages of the manual are made of. */
final class Markdown {
  private Markdown() {}

  static String table(List<String> heads, Stream<List<String>> rows) {
    return Stream.concat(Stream.of(heads, Collections.nCopies(heads.size(), "---")), rows)
        .map(cells ->
            cells.stream()
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n")))
        .collect(joining());
  }

  static String code(String text) {
    return text.isEmpty() ? "" : "`" + text + "`";
  }

  static String codes(Stream<String> texts) {
    return texts.map(Markdown::code).collect(joining(", "));
  }
}
