package ptahydb.workbench.rules;

import java.util.List;
import ptahydb.wire.ModelMetric;

/** ReportValues. */
final class ReportRules {

  private ReportRules() {}

  static void request(Target target, Field request) {
    ValueRules.normalizeRequest(target, request);
    request
        .at("values")
        .must(
            request.each("values.representation").stream().map(Field::value).distinct().count()
                <= 1,
            "must be of one representation");
    request.each("values").forEach(value -> metrics(target, value));
  }

  static void reply(Target target, Field reply) {
    reply
        .present("complete")
        .at("values")
        .answers(
            target.message().each("values"),
            (report, value) -> {
              report
                  .keeps(value, "id")
                  .at("counts")
                  .must(
                      report.texts("counts.name").equals(metrics(target, value)),
                      "must be the metrics of its model, in their order");
              report
                  .each("counts.value")
                  .forEach(count ->
                      count.must(count.as(Long.class) >= 0, "must fit a signed 64-bit integer"));
            });
  }

  private static List<String> metrics(Target target, Field value) {
    return target.engine().getReportsList().stream()
        .filter(report ->
            value.at("value.kind").holds(report.getKind())
                && value.at("representation").holds(report.getRepresentation()))
        .findAny()
        .orElseThrow(() -> value.violation("must be of a model that the engine reports"))
        .getMetricsList()
        .stream()
        .map(ModelMetric::getName)
        .toList();
  }
}
