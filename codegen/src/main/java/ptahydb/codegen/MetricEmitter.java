package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;

import com.palantir.javapoet.TypeName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Emits the table of what each model counts for {@code schema stats}. */
final class MetricEmitter {

  private static final String RULE = "rule";

  private MetricEmitter() {}

  static void emit(Spec spec, Output out) {
    var table =
        Java.table(
            "Metric",
            "One metric of one model.",
            column(STRING, "kind"),
            column(STRING, "metric"),
            column(STRING, "help"),
            column(TypeName.BOOLEAN, "byRule"),
            column(Java.listOf(STRING), "per"),
            column(STRING, "only"),
            column(TypeName.BOOLEAN, "countsOmissions"));
    Map<String, String> helps = new HashMap<>();
    for (SpecNode model : spec.models()) {
      for (SpecNode metric : model.get("counts").children()) {
        if (!helps
            .computeIfAbsent(metric.key(), _ -> metric.text("help"))
            .equals(metric.text("help"))) {
          throw metric.error("another model gives this metric another help", "Write the same one.");
        }
        Java.row(
            table,
            model.key() + "." + metric.key(),
            "$S, $S, $S, $L, $L, $S, $L",
            Definitions.kind(spec, model),
            metric.key(),
            metric.text("help"),
            metric.text("per").equals(RULE),
            Java.strings(path(spec, model, metric)),
            metric.text("is"),
            metric.flag("omissions"));
      }
    }
    out.add(table);
  }

  private static List<String> path(Spec spec, SpecNode model, SpecNode metric) {
    String per = metric.text("per");
    List<String> path =
        per.isEmpty() || per.equals(RULE) ? List.of() : List.of(per.split("\\.", -1));
    Optional<SpecNode> holder = Optional.of(model);
    for (String key : path) {
      holder =
          holder.stream()
              .flatMap(one -> SettingSpec.of(spec, one).stream())
              .filter(setting -> setting.key().equals(key))
              .findAny()
              .orElseThrow(() ->
                  metric.error("per names no setting", "Write a setting's dotted path, or rule."))
              .nested();
    }
    return path;
  }
}
