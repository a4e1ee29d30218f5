package ptahydb.workbench.rules;

import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;
import static ptahydb.workbench.rules.Syntax.DIGEST;
import static ptahydb.workbench.rules.Syntax.GRANT_TYPE;
import static ptahydb.workbench.rules.Syntax.HELP_LINE;
import static ptahydb.workbench.rules.Syntax.LINE;
import static ptahydb.workbench.rules.Syntax.NOT_BLANK;
import static ptahydb.workbench.rules.Syntax.TOKEN;
import static ptahydb.workbench.rules.Syntax.WORD;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.ModelPredecessor;
import ptahydb.wire.ModelReport;
import ptahydb.wire.ScopeSelection;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.ValueModel;

/** An engine's models, and what its description says about them. */
final class ModelRules {
  private static final Set<String> HOST_GRANT_TYPES =
      Set.of(
          "DATABASE",
          "FUNCTION",
          "MATERIALIZED VIEW",
          "PROCEDURE",
          "ROUTINE",
          "SCHEMA",
          "SEQUENCE",
          "TABLE",
          "VIEW");

  private ModelRules() {}

  static void check(Target target, Field engine) {
    engine.uniqueBy("value_models", "kind", "representation").forEach(ModelRules::model);
    engine
        .uniqueBy(
            "model_predecessors",
            "former_owner",
            "former_kind",
            "representation",
            "schema_version",
            "definition_sha256")
        .forEach(predecessor -> predecessor(target, predecessor));
    reports(target, engine);
    selections(target, engine);

    engine.names("database_kinds");
    target.modelled(engine.each("database_kinds"), OBSERVED);
    List<String> contextKinds = engine.texts("planning.context_kinds");
    for (Field kind : engine.each("database_kinds")) {
      kind.must(!contextKinds.contains(kind.text()), "must not be a planning context kind too");
    }
  }

  private static void model(Field model) {
    model
        .all(NOT_BLANK, "kind", "encoding", "canonical_format")
        .present("schema_version")
        .specified("representation", "source_formats")
        .optional(LINE, "display_name");
    Field.distinct(model.each("source_formats"), Field::value);
    if (!model.at("representation").holds(DESIRED)) {
      model.absent("outside a DESIRED model", "source_formats");
    }
    if (!model.at("representation").holds(DESIRED, OBSERVED)) {
      model.absent("on a change or an operation", "display_name");
    }
    Field definition = model.at("definition_json");
    byte[] json = definition.as(ByteString.class).toByteArray();
    definition.must(
        CanonicalJson.isNonEmptyObject(json), "must be a non-empty object in canonical JSON");
    model.at("definition_sha256").is(Hashing.sha256().hashBytes(json).toString());
  }

  private static void predecessor(Target target, Field predecessor) {
    predecessor.at("representation").is(DESIRED, OBSERVED);
    Representation representation = predecessor.as(ModelPredecessor.class).getRepresentation();
    ValueModel current = target.model(predecessor.at("kind"), representation);
    predecessor
        .all(WORD, "former_owner", "former_kind")
        .present("schema_version")
        .all(DIGEST, "definition_sha256");
    if (predecessor.at("former_owner").holds(target.providerId())
        && target.models(representation).containsKey(predecessor.text("former_kind"))) {
      predecessor.at("former_kind").echoes(predecessor.at("kind"));
      predecessor
          .must(
              target.offers("models.own-predecessors"),
              "names an earlier identity of its own model, which needs models.own-predecessors")
          .must(
              !predecessor.at("schema_version").holds(current.getSchemaVersion())
                  || !predecessor.at("definition_sha256").holds(current.getDefinitionSha256()),
              "must differ from the model's current identity");
    }
  }

  private static void reports(Target target, Field engine) {
    Map<List<Object>, Field> firstMetrics = new HashMap<>();
    for (Field report : engine.uniqueBy("reports", "kind", "representation")) {
      report.at("representation").is(DESIRED, OBSERVED);
      Representation representation = report.as(ModelReport.class).getRepresentation();
      report
          .must(
              !target.model(report.at("kind"), representation).getDisplayName().isEmpty(),
              "must name a model that has a display name")
          .present("metrics")
          .atMost(64, "metrics")
          .all(HELP_LINE, "metrics.help")
          .optional(HELP_LINE, "omission_label");
      Set<String> names = report.names("metrics.name", TOKEN);
      report.ifGiven("omission_count_metric", name -> name.among(names, "one of its metrics"));
      for (Field metric : report.each("metrics")) {
        List<Object> key = List.of(representation, metric.text("name"));
        metric.keeps(firstMetrics.computeIfAbsent(key, _ -> metric), "help");
      }
    }
  }

  private static void selections(Target target, Field engine) {
    Set<String> selected = engine.names("scope_selections.kind");
    target.modelled(engine.each("scope_selections.kind"), DESIRED, OBSERVED);
    Field.distinct(
        engine.given("scope_selections.grant_object_type"),
        type ->
            type.matches(GRANT_TYPE)
                .must(!HOST_GRANT_TYPES.contains(type.text()), "must not be one of the host's")
                .text());
    Map<String, Field> firstOfType = new HashMap<>();
    for (Field selection : engine.each("scope_selections")) {
      Field first = firstOfType.computeIfAbsent(selection.text("selector_type"), _ -> selection);
      selection.specified("naming").all(TOKEN, "selector_type").keeps(first, "naming", "relation");
      if (!selection.at("naming").holds(ScopeSelection.Naming.IN_SCHEMA)) {
        selection.absent("outside the naming IN_SCHEMA", "relation");
      }
      selection.names("keeps_required");
      for (Field kept : selection.each("keeps_required")) {
        kept.among(selected, "a selected kind")
            .must(!kept.holds(selection.text("kind")), "must be another selection's kind");
      }
    }
  }
}
