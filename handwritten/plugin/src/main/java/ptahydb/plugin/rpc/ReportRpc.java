package ptahydb.plugin.rpc;

import java.util.List;
import ptahydb.engine.Counts;
import ptahydb.engine.Families;
import ptahydb.generated.Feature;
import ptahydb.generated.Metric;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.plugin.wire.ValueModels;
import ptahydb.wire.Engine;
import ptahydb.wire.ModelReport;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReportValuesRequest;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueReports;

/** ReportValues, and the reports by which Describe names its metrics. */
public final class ReportRpc {

  private ReportRpc() {}

  public static void addTo(Routes routes) {
    routes.add(
        ProviderGrpc.getReportValuesMethod(), Feature.MODELS_REPORT_COUNTS, ReportRpc::report);
  }

  static void describe(Engine.Builder engine, List<Feature> features) {
    for (FamilyRules<?> rules : Families.stateful()) {
      var report = ModelReport.newBuilder().setKind(rules.model().kind());
      for (Metric metric : Counts.of(rules.model())) {
        report.addMetricsBuilder().setName(metric.metric()).setHelp(metric.help());
        if (metric.countsOmissions() && features.contains(Feature.MODELS_OMISSION_COUNTS)) {
          report.setOmissionCountMetric(metric.metric());
        }
      }
      if (report.getMetricsCount() > 0 && features.contains(Feature.MODELS_REPORT_COUNTS)) {
        engine.addReports(report.setRepresentation(ValueInput.Representation.DESIRED).build());
        engine.addReports(report.setRepresentation(ValueInput.Representation.OBSERVED).build());
      }
    }
  }

  private static ValueReports report(ReportValuesRequest request) {
    Engines.require(request.getEngine());
    var reply = ValueReports.newBuilder().setComplete(true);
    for (ValueInput input : request.getValuesList()) {
      Representation representation = ValueModels.representation(input.getRepresentation());
      FamilyRules<?> rules = ValueModels.rules(input.getValue().getKind(), representation);
      List<Metric> metrics = Counts.of(rules.model());
      Requests.require(!metrics.isEmpty(), "only values of the models that are counted");
      ModelValue<?> value = Envelopes.value(rules, input.getValue(), representation);
      var report = reply.addValuesBuilder().setId(input.getId());
      metrics.forEach(metric ->
          report.addCountsBuilder().setName(metric.metric()).setValue(Counts.count(metric, value)));
    }
    return reply.build();
  }
}
