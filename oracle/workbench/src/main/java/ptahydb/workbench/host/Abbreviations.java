package ptahydb.workbench.host;

import com.google.protobuf.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ptahydb.wire.ComparisonCoverage;
import ptahydb.wire.ComparisonKindCoverage;
import ptahydb.wire.Description;
import ptahydb.wire.ValueModel;
import ptahydb.workbench.Failure;

/** The two ways a message avoids repeating itself: model references and shared coverage lists. */
final class Abbreviations {

  private static final MessageRewriter<ValueModel> MODELS =
      new MessageRewriter<>(ValueModel.class, ValueModel.getDescriptor());
  private static final MessageRewriter<ComparisonCoverage> COVERAGES =
      new MessageRewriter<>(ComparisonCoverage.class, ComparisonCoverage.getDescriptor());

  private final boolean sharesCoverage;
  private final Map<ValueModel, ValueModel> referenceOfModel = new HashMap<>();
  private final Map<ValueModel, ValueModel> modelOfReference = new HashMap<>();

  Abbreviations(Description description) {
    sharesCoverage = description.getFeaturesList().contains("transport.shared-coverage");
    if (description.getFeaturesList().contains("models.references")) {
      description
          .getEnginesList()
          .forEach(engine -> engine.getValueModelsList().forEach(this::add));
    }
  }

  Message shorten(Message request) {
    return MODELS.rewrite(
        sharesCoverage ? shareLists(request) : request,
        model -> referenceOfModel.getOrDefault(model, model));
  }

  /** A reference to nothing described stays as it is, and fails validation as an unknown model. */
  Message expand(Message reply) {
    Message whole = MODELS.rewrite(reply, model -> modelOfReference.getOrDefault(model, model));
    return sharesCoverage ? restoreLists(whole) : whole;
  }

  private void add(ValueModel model) {
    ValueModel reference =
        ValueModel.newBuilder()
            .setKind(model.getKind())
            .setRepresentation(model.getRepresentation())
            .setSchemaVersion(model.getSchemaVersion())
            .setDefinitionSha256(model.getDefinitionSha256())
            .build();
    referenceOfModel.put(model, reference);
    modelOfReference.put(reference, model);
  }

  private static Message shareLists(Message message) {
    Map<List<ComparisonKindCoverage>, Integer> uses = new HashMap<>();
    Message _ =
        COVERAGES.rewrite(
            message,
            coverage -> {
              uses.merge(coverage.getKindsList(), 1, Integer::sum);
              return coverage;
            });
    Map<List<ComparisonKindCoverage>, Integer> keys = new HashMap<>();
    return COVERAGES.rewrite(
        message,
        coverage -> {
          List<ComparisonKindCoverage> kinds = coverage.getKindsList();
          if (kinds.isEmpty() || uses.getOrDefault(kinds, 0) < 2) {
            return coverage;
          }
          Integer sent = keys.putIfAbsent(kinds, keys.size() + 1);
          return sent == null
              ? coverage.toBuilder().setKindsKey(keys.size()).build()
              : coverage.toBuilder().clearKinds().setKindsOf(sent).build();
        });
  }

  private static Message restoreLists(Message message) {
    Map<Integer, List<ComparisonKindCoverage>> lists = new HashMap<>();
    return COVERAGES.rewrite(
        message,
        coverage -> {
          if (coverage.getKindsOf() == 0) {
            int key = coverage.getKindsKey();
            if (key != 0 && lists.put(key, coverage.getKindsList()) != null) {
              throw Failure.rejected("two coverage lists share the key %d", key);
            }
            return coverage.toBuilder().clearKindsKey().build();
          }
          List<ComparisonKindCoverage> kinds = lists.get(coverage.getKindsOf());
          if (kinds == null || coverage.getKindsKey() != 0 || coverage.getKindsCount() != 0) {
            throw Failure.rejected(
                "kinds_of %d does not stand alone for an earlier list", coverage.getKindsOf());
          }
          return coverage.toBuilder().clearKindsOf().addAllKinds(kinds).build();
        });
  }
}
