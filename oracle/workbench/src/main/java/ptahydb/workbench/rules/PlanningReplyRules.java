package ptahydb.workbench.rules;

import static java.util.stream.Collectors.toCollection;
import static ptahydb.wire.ValueInput.Representation.OPERATION;
import static ptahydb.workbench.rules.Syntax.LINE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ptahydb.wire.NativeOperation;
import ptahydb.wire.PlanningOperation;
import ptahydb.workbench.rules.Identities.SubjectKey;

/** The steps that PlanFeatures and PlanDeclarations contribute, and the receipts for them. */
final class PlanningReplyRules {
  private final Field reply;
  private final Set<Object> commonSteps;
  private final Set<Object> ownSteps;
  private final Map<Object, Field> withoutReceipt;

  private PlanningReplyRules(Target target, Field reply, Field service) {
    this.reply = reply;
    Map<Object, Field> steps = Field.distinct(reply.each("contributions.steps.id"), Field::value);
    this.commonSteps = ids(target.message().each("common_steps"));
    this.ownSteps = steps.keySet();
    this.withoutReceipt = new LinkedHashMap<>(steps);

    reply.each("contributions.owner").forEach(owner -> owner.is(target.providerId()));
    Map<SubjectKey, Field> tables = CapturedTables.bySubject(target.message());
    List<String> operationKinds = service.texts("operation_kinds");
    for (Field step : reply.each("contributions.steps")) {
      step(target, step, tables);
      step.at("operation.value.value.kind").among(operationKinds, "an operation of the service");
    }
    for (Field edge : reply.each("contributions.dependencies")) {
      edge.all(LINE, "before.owner", "before.name", "after.owner", "after.name")
          .must(!edge.at("before").holds(edge.at("after").value()), "must join two steps");
    }
  }

  static void features(Target target, Field reply) {
    Field request = target.message();
    Field service = target.service("planning", request.at("planning_id"));
    List<String> parentKinds = new ArrayList<>(request.texts("parent_kinds"));
    if (service.has("owns_tables")) {
      parentKinds.add("table");
    }
    if (refuses(reply)) {
      featureDiagnostics(request, reply, parentKinds);
      return;
    }
    PlanningReplyRules plan = new PlanningReplyRules(target, reply, service);
    reply
        .at("changes")
        .answers(
            request.each("changes"),
            (receipt, change) -> {
              receipt.at("kind").echoes(change.at("value.value.kind"));
              plan.receipt(receipt, change.at("subject"));
            });
    plan.parentReceipts(request, parentKinds);
    reply
        .at("objects")
        .answers(
            ObjectContextRules.assessed(request),
            (receipt, subject) -> plan.receipt(receipt.keeps(subject, "kind"), subject));
    plan.everyStepHasReceipt();
    plan.rewrites(request);
  }

  static void declarations(Target target, Field reply) {
    Field request = target.message();
    List<Field> objects = request.each("objects");
    if (refuses(reply)) {
      for (Field diagnostic : reply.each("diagnostics")) {
        Field problem = PreparationRules.diagnostic(diagnostic.at("problem"));
        diagnostic.ifGiven(
            "object", _ -> problem.keeps(diagnostic.pick("object", objects), "kind"));
      }
      return;
    }
    Field service = target.service("declarations", request.at("declaration_id"));
    PlanningReplyRules plan = new PlanningReplyRules(target, reply, service);
    reply.at("declarations").answers(request.each("objects.subject"), plan::receipt);
    plan.everyStepHasReceipt();
    // Only PlanFeatures may point at another service's steps.
    Set<Object> known = new HashSet<>(plan.ownSteps);
    known.addAll(plan.commonSteps);
    for (Field edge : reply.each("contributions.dependencies")) {
      for (String end : List.of("before", "after")) {
        edge.at(end).among(known, "a common or a contributed step");
      }
    }
  }

  private static boolean refuses(Field reply) {
    if (reply.present("complete").has("diagnostics")) {
      reply.only("beside diagnostics", "complete", "diagnostics");
    }
    return reply.has("diagnostics");
  }

  private static void featureDiagnostics(Field request, Field reply, List<String> parentKinds) {
    List<Field> changes = request.each("changes.value.value");
    List<Field> tables = request.each("tables");
    List<Field> objects = ObjectContextRules.assessed(request);
    for (Field diagnostic : reply.each("diagnostics")) {
      PreparationRules.diagnostic(diagnostic);
      if (diagnostic.has("change")) {
        diagnostic.keeps(diagnostic.pick("change", changes), "kind");
      } else if (diagnostic.has("context_object")) {
        diagnostic.keeps(diagnostic.pick("context_object", objects), "kind");
      } else if (diagnostic.has("parent")) {
        diagnostic
            .must(diagnostic.pick("parent", tables).has("action"), "must name a table that changes")
            .at("kind")
            .among(parentKinds, "a parent kind of the service");
      }
    }
  }

  private void step(Target target, Field step, Map<SubjectKey, Field> tables) {
    PlanningRequestRules.metadata(step);
    Field id = step.at("id");
    id.must(!commonSteps.contains(id.value()), "must not be a common step's");
    id.at("owner").is(target.providerId());
    Field operation = step.at("operation").specified("role", "phase");
    ValueRules.normalized(target, operation.at("value"), OPERATION).at("id").echoes(id.at("name"));
    if (operation.at("phase").holds(PlanningOperation.Phase.LIFECYCLE)) {
      target.needsOffer("planning.lifecycle", operation, "phase");
    }
    if (operation.at("role").holds(NativeOperation.Role.STATEMENT)) {
      operation.absent("on a statement", "parent");
    } else {
      PlanningRequestRules.parentOf(operation, tables);
    }
  }

  /** Each table that has an action gets one receipt for each parent kind, table by table. */
  private void parentReceipts(Field request, List<String> kinds) {
    List<Field> tables = new ArrayList<>();
    List<String> expectedKinds = new ArrayList<>();
    for (Field table : request.each("tables")) {
      if (table.has("action")) {
        tables.addAll(Collections.nCopies(kinds.size(), table));
        expectedKinds.addAll(kinds);
      }
    }
    Iterator<String> kind = expectedKinds.iterator();
    reply
        .at("parents")
        .answers(
            tables,
            (parent, table) -> {
              parent.keeps(table, "action").at("receipt.kind").is(kind.next());
              receipt(parent.at("receipt"), table.at("subject"));
            });
  }

  private void receipt(Field receipt, Field subject) {
    receipt.all(LINE, "strategy").at("subject").echoes(subject);
    Field.distinct(receipt.each("steps"), step -> contributed(step).value())
        .keySet()
        .forEach(withoutReceipt::remove);
  }

  private void everyStepHasReceipt() {
    if (!withoutReceipt.isEmpty()) {
      throw withoutReceipt.values().iterator().next().violation("must appear in a receipt");
    }
  }

  private void rewrites(Field request) {
    Set<Object> replaceable =
        ids(request.each("common_steps").stream().filter(s -> s.has("metadata.effects")).toList());
    reply.each("rewrites").forEach(one -> contributed(one.present("sources").at("replacement")));
    Field.distinct(
        reply.each("rewrites.sources"),
        source -> source.among(replaceable, "a common step that has effects").value());
  }

  private Field contributed(Field id) {
    return id.among(ownSteps, "a step of this reply");
  }

  private static Set<Object> ids(List<Field> steps) {
    return steps.stream().map(step -> step.at("id").value()).collect(toCollection(HashSet::new));
  }
}
