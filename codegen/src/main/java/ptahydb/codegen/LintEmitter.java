package ptahydb.codegen;

import static java.util.stream.Collectors.joining;
import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;
import static ptahydb.codegen.Java.listOf;
import static ptahydb.codegen.Java.strings;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.List;

/** Emits the lint catalog, and writes its page of the manual. */
final class LintEmitter {
  private static final String YDB_DOCS = "https://ydb.tech/docs/en/";
  private static final String INTRODUCTION =
      """
      <!-- Generated from spec/lint-rules.yaml. Edit the spec, not this file. -->
      # Lint rules

      [Lint](lint.md) says how to run these rules and what they know of a directory. Those from YD201 on
      are this provider's own. Every example is also a test. In one, `{{3 times: c#, }}` stands for
      `c1, c2, c3, `.

      | Code | Severity | Finds |
      | --- | --- | --- |
      """;

  private LintEmitter() {}

  static void emit(Spec spec, Output out) {
    ClassName severity = ClassName.get("ptahydb.wire", "LintRule", "Severity");
    var table =
        Java.table(
            "LintCode",
            "The catalog of migration lint rules. Only a rule about a server's limit has one.",
            column(STRING, "title"),
            column(severity, "severity"),
            column(TypeName.BOOLEAN, "appliesToDown"),
            column(listOf(STRING), "replaces"),
            column(TypeName.INT, "limit"));
    for (SpecNode rule : spec.file("lint-rules").children()) {
      Java.row(
          table,
          rule.key(),
          "$S, $T.$L, $L, $L, $L",
          rule.text("title"),
          severity,
          Java.constantName(rule.text("severity")),
          rule.flag("down"),
          strings(rule.texts("replaces")),
          rule.get("limit").json().asInt(0));
    }
    out.add(table);
  }

  static String reference(Spec spec) {
    List<SpecNode> rules = spec.file("lint-rules").children();
    return INTRODUCTION
        + rules.stream().map(LintEmitter::row).collect(joining())
        + rules.stream().map(LintEmitter::section).collect(joining());
  }

  private static String row(SpecNode rule) {
    return "| [%s](#%s) | %s | %s |\n"
        .formatted(
            rule.key(), rule.key().replace("YD", "yd"), rule.text("severity"), rule.text("title"));
  }

  private static String section(SpecNode rule) {
    List<String> facts = new ArrayList<>(List.of("`" + rule.text("name") + "`"));
    rule.find("limit").ifPresent(limit -> facts.add("the limit is " + limit.text()));
    if (!rule.texts("replaces").isEmpty()) {
      facts.add("replaces Ptah's " + String.join(" and ", rule.texts("replaces")));
    }
    rule.texts("ydb_docs").forEach(page -> facts.add("[%s](%s%s)".formatted(page, YDB_DOCS, page)));
    String target = rule.find("line").map(line -> " on " + line.text()).orElse("");
    return """

    ## %s

    **%s** (%s)

    %s

    ```sql
    %s-- Reported%s:
    %s
    -- Instead:
    %s```
    """
        .formatted(
            rule.key(),
            rule.text("title"),
            String.join("; ", facts),
            rule.text("help"),
            rule.find("earlier")
                .map(earlier -> "-- An earlier migration:\n" + earlier.text() + "\n")
                .orElse(""),
            target,
            rule.text("bad"),
            rule.text("good"));
  }
}
