package ptahydb.workbench.rules;

import static ptahydb.wire.Execution.Outcome.APPLIED;
import static ptahydb.wire.Execution.Outcome.NOT_APPLIED;
import static ptahydb.wire.Execution.Outcome.NOT_STARTED;
import static ptahydb.wire.Execution.Outcome.PARTIAL;
import static ptahydb.wire.Execution.Outcome.UNKNOWN;

import java.util.List;
import java.util.Set;
import ptahydb.wire.Execution;
import ptahydb.wire.ExecutionInput;

/** Units, DescribeExecutionInputs and Execute. */
final class ExecutionRules {
  private ExecutionRules() {}

  static void units(Target target, Field holder) {
    holder.optional(Syntax.NOT_BLANK, "units.sql").names("units.change_id");
    for (Field unit : holder.each("units")) {
      unit.must(unit.has("sql") || unit.has("native"), "must have a body");
    }
    for (Field envelope : holder.given("units.native")) {
      envelope.present("kind", "schema_version", "encoding");
      envelope.at("provider_id").is(target.providerId());
      envelope.at("owner.engine").is(target.engine().getId());
      target.needsOffer("values.context", envelope, "context");
      envelope.ifGiven("context", ValueRules::databaseContext);
    }
  }

  static void inputsReply(Target target, Field reply) {
    inputs(reply.present("complete"), "inputs");
    if (!target.message().has("units")) {
      reply.absent("for an empty batch", "inputs");
    }
  }

  static void request(Target target, Field request) {
    units(target, request.present("request_id", "units"));
    target.needsOffer("sessions.transactions", request, "transaction_id");
    target.needsOffer("units.statement-timeout", request, "statement_timeout_nanoseconds");
    Field timeout = request.at("statement_timeout_nanoseconds");
    timeout.must(timeout.as(Long.class) >= 0, "must not be negative");

    if (target.providerLists("units.sensitive-inputs")) {
      request.at("engine").is(target.engine().getId());
    } else {
      request.absent("without units.sensitive-inputs", "engine");
    }
    target.needsOffer("units.sensitive-inputs", request, "expected_inputs");
    Set<Object> expected = inputs(request, "expected_inputs");
    Set<Object> bound = Field.distinct(request.each("input_bindings.input"), Field::value).keySet();
    request.at("input_bindings").must(bound.equals(expected), "must bind the expected inputs");
  }

  /** Ptah reads a reply that breaks one of these as an unknown outcome. */
  static void reply(Target target, Field reply) {
    Field request = target.message();
    Field outcome = reply.at("outcome").is(APPLIED, NOT_STARTED, NOT_APPLIED, PARTIAL, UNKNOWN);
    long applied = reply.number("applied_count");
    int units = request.count("units");
    boolean fits =
        switch (reply.as(Execution.class).getOutcome()) {
          case APPLIED -> applied == units;
          case PARTIAL -> applied > 0 && applied < units;
          case UNKNOWN -> applied <= units;
          default -> applied == 0;
        };
    reply.at("applied_count").must(fits, "must fit the outcome and the " + units + " units sent");
    ReasonRules.inResult(target, reply, outcome.holds(APPLIED));

    if (!request.has("statement_timeout_nanoseconds") || outcome.holds(APPLIED, NOT_STARTED)) {
      reply.absent("unless a timeout that was set stopped a unit", "statement_timed_out");
    }
    target.needsOffer("units.migration-split", reply, "transaction_aborted");
    if (!request.has("transaction_id")
        || !outcome.holds(NOT_APPLIED)
        || reply.has("statement_timed_out")) {
      reply.absent("unless the caller's transaction applied nothing", "transaction_aborted");
    }
  }

  private static Set<Object> inputs(Field holder, String list) {
    List<String> names = List.copyOf(holder.names(list + ".name", Syntax.VARIABLE));
    holder.at(list).must(names.equals(names.stream().sorted().toList()), "must be sorted by name");
    holder.each(list + ".source").forEach(source -> source.is(ExecutionInput.Source.ENVIRONMENT));
    return Field.distinct(holder.each(list), Field::value).keySet();
  }
}
