package ptahydb.workbench.database;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ModelMetric;
import ptahydb.wire.ModelReport;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReportValuesRequest;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.ValueReport;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;

/** The counts of a schema's objects: the host's own, and the provider's of its values. */
public final class Stats {

  public record Gauge(String help, long value) {}

  private static final String INDEXES = "indexes";

  private Stats() {}

  /** By metric name, in the order that they are written. */
  public static Map<String, Gauge> of(Target target, DesiredSchema schema) {
    Map<String, Gauge> gauges = new LinkedHashMap<>();
    Collection<DeclaredTable> tables = schema.tables().values();
    gauges.put("tables", new Gauge("Tables", tables.size()));
    gauges.put(
        "columns",
        new Gauge(
            "Columns across all tables",
            tables.stream().mapToLong(DeclaredTable::getColumnsCount).sum()));
    gauges.put(
        INDEXES,
        new Gauge("Indexes", tables.stream().mapToLong(DeclaredTable::getIndexesCount).sum()));
    gauges.put("views", new Gauge("Views", schema.common().getViewsCount()));
    gauges.put("roles", new Gauge("Roles", schema.common().getRolesCount()));
    gauges.put("grants", new Gauge("Privilege grants", schema.common().getGrantsCount()));
    Set<String> own = Set.copyOf(gauges.keySet());
    Set<String> counted = new HashSet<>();
    for (ModelReport report : target.engine().getReportsList()) {
      if (report.getRepresentation() != Representation.DESIRED) {
        continue;
      }
      counted.add(report.getKind());
      for (ModelMetric metric : report.getMetricsList()) {
        Gauge gauge = gauges.computeIfAbsent(metric.getName(), _ -> new Gauge(metric.getHelp(), 0));
        if (own.contains(metric.getName())
            && !(metric.getName().equals(INDEXES) && gauge.help().equals(metric.getHelp()))) {
          throw Failure.rejected(
              "the provider names the metric %s, which is Ptah's own", metric.getName());
        }
      }
    }
    for (ValueReport report : reports(target, schema, counted)) {
      report
          .getCountsList()
          .forEach(count ->
              gauges.computeIfPresent(
                  count.getName(),
                  (_, gauge) -> new Gauge(gauge.help(), gauge.value() + count.getValue())));
    }
    return gauges;
  }

  private static List<ValueReport> reports(Target target, DesiredSchema schema, Set<String> kinds) {
    ReportValuesRequest.Builder request = ReportValuesRequest.newBuilder();
    for (ComparisonRecord record : schema.features().state(kinds).getRecordsList()) {
      request
          .addValuesBuilder()
          .setId(record.getValue().getId())
          .setRepresentation(Representation.DESIRED)
          .setValue(record.getValue().getValue());
    }
    return request.getValuesCount() == 0
        ? List.of()
        : target.call(ProviderGrpc.getReportValuesMethod(), request.build()).getValuesList();
  }
}
