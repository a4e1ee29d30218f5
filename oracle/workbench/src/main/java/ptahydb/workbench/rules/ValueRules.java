package ptahydb.workbench.rules;

import static ptahydb.wire.ValueInput.Representation.CHANGE;
import static ptahydb.wire.ValueInput.Representation.DESIRED;
import static ptahydb.wire.ValueInput.Representation.OBSERVED;
import static ptahydb.wire.ValueInput.Representation.OPERATION;
import static ptahydb.workbench.rules.Syntax.LINE;
import static ptahydb.workbench.rules.Syntax.NOT_BLANK;

import java.util.List;
import java.util.Set;
import ptahydb.wire.CompareModelsRequest;
import ptahydb.wire.ConvertValuesRequest;
import ptahydb.wire.PlanDeclarationsRequest;
import ptahydb.wire.PlanFeaturesRequest;
import ptahydb.wire.RenderRequest;
import ptahydb.wire.ValueInput;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.wire.ValueModel;

/** Envelopes and normalized values wherever they travel; NormalizeValues and ConvertValues. */
final class ValueRules {
  /** These calls act on dependencies, which a value knows only once it has its database. */
  private static final Set<Class<?>> NEED_BOUND_VALUES =
      Set.of(
          CompareModelsRequest.class,
          PlanFeaturesRequest.class,
          PlanDeclarationsRequest.class,
          RenderRequest.class);

  private ValueRules() {}

  static void normalizeRequest(Target target, Field request) {
    request.names("values.id");
    for (Field input : request.specified("values.representation").each("values")) {
      envelope(target, input.at("value"), input.as(ValueInput.class).getRepresentation());
    }
  }

  static void normalizeReply(Target target, Field reply) {
    reply
        .present("complete")
        .at("values")
        .answers(
            target.message().each("values"),
            (value, input) -> {
              value.keeps(input, "id", "value.kind", "value.owner", "value.context");
              value.keeps(input, "value.required_features");
              normalized(target, value, input.as(ValueInput.class).getRepresentation());
            });
  }

  static void convertRequest(Target target, Field request) {
    ConvertValuesRequest conversion = request.as(ConvertValuesRequest.class);
    request.at("from").is(DESIRED, OBSERVED);
    request.at("to").is(conversion.getFrom() == DESIRED ? OBSERVED : DESIRED);
    batch(target, request.each("values"), conversion.getFrom());
    target.modelled(request.each("values.value.kind"), conversion.getTo());
  }

  static void convertReply(Target target, Field reply) {
    Field request = target.message();
    reply
        .present("complete")
        .at("values")
        .answers(
            request.each("values"),
            (value, source) -> {
              value.keeps(source, "id", "value.kind", "value.owner", "value.context");
              Identities.sameObject(
                  value.at("normalized_owner"),
                  Identities.bare(source.at("normalized_owner")),
                  "the object that was converted");
              normalized(target, value, request.as(ConvertValuesRequest.class).getTo());
            });
  }

  /** Normalized values that travel together, and so have ids of their own. */
  static void batch(Target target, List<Field> values, Representation representation) {
    Field.distinct(values, value -> normalized(target, value, representation).text("id"));
  }

  static Field normalized(Target target, Field value, Representation representation) {
    ValueModel model = envelope(target, value.present("value").at("value"), representation);
    value.all(NOT_BLANK, "id").present("canonical_projection");
    value.at("canonical_format").is(model.getCanonicalFormat());
    Identities.reference(target, value.at("normalized_owner"))
        .keeps(value.at("value.owner"), "kind");
    Identities.identities(value, "required_objects");
    semantics(value, "operation_semantics", representation == OPERATION);
    semantics(value, "change_semantics", representation == CHANGE);
    if (representation == CHANGE) {
      value.at("change_semantics").present("replaces_owner", "removes_state");
    }
    if (value.has("requires_database_context")) {
      target.needs("values.context", value, "requires_database_context");
      if (NEED_BOUND_VALUES.contains(target.message().value().getClass())) {
        value.absent("in this call", "requires_database_context");
      }
      value.absent(
          "while the value waits for its database",
          "value.context",
          "required_objects",
          "change_semantics",
          "operation_semantics");
    }
    return value;
  }

  static ValueModel envelope(Target target, Field envelope, Representation representation) {
    ValueModel model = target.model(envelope.at("kind"), representation);
    envelope.at("provider_id").is(target.providerId());
    envelope.at("schema_version").is(model.getSchemaVersion());
    envelope.at("encoding").is(model.getEncoding());
    envelope.at("definition_sha256").is(model.getDefinitionSha256());
    Identities.reference(target, envelope.at("owner"));
    envelope.names("required_features");
    for (Field feature : envelope.each("required_features")) {
      feature.among(target.targetFeatures(), "one of the target features");
    }
    target.needs("values.context", envelope, "context");
    envelope.ifGiven("context", ValueRules::databaseContext);
    return model;
  }

  /** A standalone object is named by its model's kind. */
  static void standalone(Field envelope) {
    envelope.at("owner.kind").echoes(envelope.at("kind"));
  }

  static void databaseContext(Field context) {
    context.all(LINE, "database", "source_database");
  }

  private static void semantics(Field value, String name, boolean wanted) {
    if (wanted) {
      value.present(name).at(name).specified("impact", "access");
      value.at(name).all(LINE, "reason", "access_reason");
    } else {
      value.absent("in this representation", name);
    }
  }
}
