package ptahydb.plugin.wire;

import com.google.protobuf.ByteString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ptahydb.engine.Families;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Model.Definition;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueModel;

/** The models as Describe states them, and the family behind each. */
public final class ValueModels {
  private record Described(FamilyRules<?> rules, ValueModel model) {}

  private static final Map<Map.Entry<String, Representation>, Described> DESCRIBED = describe();

  private ValueModels() {}

  public static List<ValueModel> all() {
    return DESCRIBED.values().stream().map(Described::model).toList();
  }

  public static ValueModel of(FamilyRules<?> rules, Representation representation) {
    return find(rules.model().definition(representation).kind(), representation).model();
  }

  public static FamilyRules<?> rules(String kind, Representation representation) {
    return find(kind, representation).rules();
  }

  public static Representation representation(ValueInput.Representation wire) {
    return switch (wire) {
      case DESIRED -> Representation.DESIRED;
      case OBSERVED -> Representation.OBSERVED;
      case CHANGE -> Representation.CHANGE;
      case OPERATION -> Representation.OPERATION;
      case REPRESENTATION_UNSPECIFIED, UNRECOGNIZED ->
          throw Refusal.invalid("a value names no known representation");
    };
  }

  private static Described find(String kind, Representation representation) {
    return Optional.ofNullable(DESCRIBED.get(Map.entry(kind, representation)))
        .orElseThrow(() ->
            Refusal.invalid(
                "this provider has no %s model %s",
                Reason.term(representation.name()), Reason.name(kind)));
  }

  private static Map<Map.Entry<String, Representation>, Described> describe() {
    Map<Map.Entry<String, Representation>, Described> described = new LinkedHashMap<>();
    for (FamilyRules<?> rules : Families.ALL) {
      for (Definition definition : rules.model().definitions()) {
        described.put(
            Map.entry(definition.kind(), definition.representation()),
            new Described(rules, valueModel(rules.model(), definition)));
      }
    }
    return described;
  }

  private static ValueModel valueModel(Model<?> model, Definition definition) {
    Representation representation = definition.representation();
    var described =
        ValueModel.newBuilder()
            .setKind(definition.kind())
            .setRepresentation(ValueInput.Representation.valueOf(representation.name()))
            .setSchemaVersion(1)
            .setEncoding("json")
            .setCanonicalFormat(definition.kind() + "/json-v1")
            .setDefinitionJson(ByteString.copyFromUtf8(definition.json()))
            .setDefinitionSha256(definition.digest());
    if (representation == Representation.DESIRED || representation == Representation.OBSERVED) {
      described.setDisplayName(model.displayName());
    }

    return described.build();
  }
}
