package ptahydb.codegen;

import static java.util.stream.Collectors.joining;
import static ptahydb.codegen.Markdown.code;
import static ptahydb.codegen.Markdown.codes;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes the manual's page of the settings that a source can declare. */
record SettingsPage(Spec spec) {
  private static final String INTRODUCTION =
      """
      <!-- Generated from spec/models and spec/claims.yaml. Edit the spec, not this file. -->
      # Settings

      These are the YAML keys; [Formats](formats.md) says how the other sources spell them. A duration is ISO 8601 without months
      or years, such as `PT36H`, and a word may be in any case. An entry's key is its `name`, and `schema` is an object's directory.
      "Needs" names a [capability](capabilities.md). A setting that is left out takes its default, unless the table says that the
      held value stays. Rules across settings are on each object's page.
      """;

  String text() {
    List<SpecNode> claims = spec.claims("yaml");
    return INTRODUCTION
        + claims.stream()
            .flatMap(claim -> withParts(spec.model(claim.get("model"))))
            .distinct()
            .map(model -> section(model, claims))
            .collect(joining());
  }

  private Stream<SpecNode> withParts(SpecNode model) {
    return Stream.concat(
        Stream.of(model),
        declarable(model).flatMap(setting -> setting.nested().stream()).flatMap(this::withParts));
  }

  private Stream<SettingSpec> declarable(SpecNode model) {
    return SettingSpec.of(spec, model).stream().filter(setting -> !setting.observedOnly());
  }

  private String section(SpecNode model, List<SpecNode> claims) {
    List<SpecNode> own =
        claims.stream().filter(it -> it.text("model").equals(model.key())).toList();
    List<String> lead = new ArrayList<>();
    if (model.find("sources").isPresent()) {
      SpecNode sources = model.get("sources");
      lead.add(model.text("about"));
      lead.add(
          "`%s` in YAML, `//%s` in Go and `CREATE %s` in YQL."
              .formatted(sources.text("yaml"), sources.text("go"), sources.text("yql")));
    } else {
      lead.add(own.isEmpty() ? model.text("about") : "Keys of each " + model.text("owner") + ".");
    }
    model.find("requires").ifPresent(needed -> lead.add("Needs " + code(needed.text()) + "."));
    String noun = model.text("noun");
    return "\n%s %s%s\n\n%s\n\n%s"
        .formatted(
            own.isEmpty() ? "###" : "##",
            noun.substring(0, 1).toUpperCase(Locale.ROOT),
            noun.substring(1),
            String.join(" ", lead),
            Markdown.table(
                List.of("Key", "Takes", "Default", "Needs", "Note"),
                declarable(model)
                    .map(setting ->
                        List.of(
                            code(prefix(setting, own) + setting.key()),
                            takes(setting),
                            whenLeftOut(setting.node()),
                            code(setting.node().text("requires")),
                            note(setting.node())))));
  }

  /** The key that a table's setting stands under, if it is not the table's own. */
  private static String prefix(SettingSpec setting, List<SpecNode> claims) {
    return claims.stream()
        .filter(claim -> claim.find("key").isPresent() && setting.model().find("sources").isEmpty())
        .filter(claim ->
            claim.find("groups").isEmpty()
                || claim.texts("groups").contains(setting.node().text("group")))
        .map(claim -> claim.text("key") + ".")
        .collect(joining());
  }

  private static String takes(SettingSpec setting) {
    SpecNode node = setting.node();
    return switch (setting.type()) {
      case COUNT -> "A whole number from " + setting.count("min") + upTo(node.text("max"));
      case DURATION ->
          "A duration in whole %s from %s%s"
              .formatted(
                  node.find("precision").map(SpecNode::text).orElse("seconds"),
                  code(setting.duration("min").toString()),
                  upTo(code(node.text("max"))));
      case TEXT -> "Text";
      case TEXTS -> "A list of texts";
      case BOOLEAN -> "`true`, `false`";
      case SWITCH -> "`ENABLED`, `DISABLED`";
      case CHOICE -> words(setting);
      case CHOICES -> "A list of " + words(setting);
      case INSTANT -> "A time, to the second";
      case REPLICAS -> "`PER_AZ:n`, `ANY_AZ:n`";
      case PROBABILITY -> "A number between 0 and 1";
      case PERCENTAGE -> "A number from 0 to 100";
      case OPTIONS -> "Texts, by name";
      case COLUMNS -> "A list of columns, with `name`, `type` and `not_null`";
      case SPLIT_POINTS -> "A [starting layout](tables.md#settings-of-a-row-table)";
      case COLUMN_TYPE -> "A [type](types.md)";
      case LITERAL -> "A [literal](types.md#defaults)";
      case RECORD -> "One " + part(setting);
      case RECORDS -> "Each " + part(setting) + ", by name";
      case SEQUENCE -> "Each " + part(setting) + ", in a list";
    };
  }

  private static String upTo(String max) {
    return max.isEmpty() ? "" : " to " + max;
  }

  private static String words(SettingSpec setting) {
    return codes(setting.choices().stream().map(SpecNode::key));
  }

  private static String part(SettingSpec setting) {
    String noun = setting.nested().orElseThrow().text("noun");
    return "[%s](#%s)".formatted(noun, noun.toLowerCase(Locale.ROOT).replace(' ', '-'));
  }

  private static String whenLeftOut(SpecNode setting) {
    if (setting.flag("required")) {
      return "Required";
    }
    return setting
        .find("default_from")
        .map(other -> "As " + code(other.text()))
        .orElse(code(setting.text("default")));
  }

  private static String note(SpecNode setting) {
    return Stream.of(
            setting.text("omitted").equals("keep") ? "Left out, the held value stays." : "",
            switch (setting.text("alter")) {
              case "grow-only" -> "Can only grow.";
              case "refuse" -> "Cannot change.";
              default -> "";
            },
            setting.text("about"))
        .filter(sentence -> !sentence.isEmpty())
        .collect(joining(" "));
  }
}
