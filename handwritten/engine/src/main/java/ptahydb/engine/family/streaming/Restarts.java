package ptahydb.engine.family.streaming;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.plan.Needs;
import ptahydb.engine.plan.Writers;
import ptahydb.engine.source.yql.Paths;
import ptahydb.generated.Capability;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.DataSource;
import ptahydb.generated.ExternalTable;
import ptahydb.generated.StreamingQuery;
import ptahydb.generated.Topic;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Step.Timing;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.plan.Surroundings;

/** Stops a running query before it or an object that it uses changes, and starts it after. */
final class Restarts {

  private static final StreamingRules RULES = StreamingRules.INSTANCE;

  private final JointPlan plan;
  private final Surroundings around;
  private final Writers writers;
  private final Map<Subject, Change<Changefeeds>> changefeeds = new HashMap<>();

  /** Whether the plan changes or drops anything that a query could be using. */
  private final boolean disturbs;

  Restarts(JointPlan plan) {
    this.plan = plan;
    around = plan.around();
    writers = new Writers(plan.steps());
    plan.changes(ChangefeedRules.INSTANCE)
        .forEach(set -> changefeeds.put(set.subject(), set.change()));
    disturbs =
        plan.occasion().viewWrites().stream()
                .anyMatch(write -> write.action() == Effect.Action.DROP)
            || plan.steps().stream().map(Step::operation).anyMatch(Restarts::disturbs);
  }

  private static boolean disturbs(Operation<?> operation) {
    Model<?> model = operation.rules().model();
    boolean usable =
        model.placement() != Model.Placement.PATH
            || List.of(Topic.MODEL, DataSource.MODEL, ExternalTable.MODEL).contains(model);
    // The first step on a table that exists has a basis.
    return usable
        && (operation.basis().isPresent()
            || (operation.occupiesPath() && operation.change().before().isPresent()));
  }

  void addSteps() {
    Map<Subject, Change<StreamingQuery>> changes = new LinkedHashMap<>();
    plan.changes(RULES).forEach(operation -> changes.put(operation.subject(), operation.change()));
    if (disturbs) {
      requireEveryQueryKnown();
      around
          .held(RULES)
          .values()
          .forEach((subject, held) -> {
            if (!changes.containsKey(subject) && isDisturbed(subject, held)) {
              changes.put(subject, new Change.Alter<>(held, held));
            }
          });
      around
          .heldElsewhere(RULES)
          .values()
          .forEach((subject, held) -> {
            if (isDisturbed(subject, held)) {
              throw Refusal.unsupported(
                  "%s runs over an object that the plan changes; select its directory too, or stop it first",
                  subject);
            }
          });
    }
    changes.forEach((subject, change) -> {
      if (StreamingRules.compiles(change)) {
        inputs(subject, change.after().orElseThrow()).forEach(input -> requireKept(subject, input));
      }
      plan.addInOrder(subject, steps(subject, change));
    });
  }

  private static List<Step> steps(Subject subject, Change<StreamingQuery> change) {
    if (!(change instanceof Change.Alter<StreamingQuery>(var held, var declared))
        || !StreamingRules.runs(held)) {
      return List.of(
          step(subject, change, change instanceof Change.Drop ? Timing.FIRST : Timing.LAST));
    }
    StreamingQuery stopped = StreamingRules.stopped(held);
    Step stop = step(subject, new Change.Alter<>(held, stopped), Timing.FIRST);
    return RULES.same(stopped, declared)
        ? List.of(stop)
        : List.of(stop, step(subject, new Change.Alter<>(stopped, declared), Timing.LAST));
  }

  private static Step step(Subject subject, Change<StreamingQuery> change, Timing timing) {
    return new Step(new Operation<>(RULES, subject, change)).timed(timing);
  }

  private void requireEveryQueryKnown() {
    boolean listed =
        !around.held(RULES).unread().isEmpty() || !around.heldElsewhere(RULES).unread().isEmpty();
    // A host that sends an inventory leaves it out of a reverse plan, whose forward plan had it.
    boolean unseen =
        !plan.occasion().inventoried() && plan.target().has(Capability.STREAMING_QUERIES);
    around
        .whyIncomplete(RULES)
        .filter(_ -> listed || unseen)
        .ifPresent(why -> {
          throw Refusal.unsupported(
              "the plan changes an object that a streaming query may be using, and not every query is known: %s",
              why);
        });
  }

  private boolean isDisturbed(Subject subject, StreamingQuery held) {
    return StreamingRules.runs(held)
        && inputs(subject, held).stream()
            .anyMatch(
                input -> !writers.of(input).isEmpty() || writesView(input, Effect.Action.DROP));
  }

  /** {@link Needs} sees the drop of any other input. */
  private void requireKept(Subject query, Subject input) {
    if (losesChangefeed(input.path()) && !writers.create(input)) {
      throw Needs.dropped(query, input);
    }
    if (writesView(input, Effect.Action.DROP)
        && !writesView(input, Effect.Action.CREATE)
        && writers.of(input).isEmpty()) {
      throw Needs.dropped(query, input);
    }
  }

  private boolean losesChangefeed(SchemePath topic) {
    Subject table = Subject.table(SchemePath.of(topic.directory()));
    Predicate<Changefeeds> has =
        set -> set.changefeeds().stream().anyMatch(feed -> feed.name().equals(topic.name()));
    Change<Changefeeds> change = changefeeds.get(table);
    return writers.remove(table)
        || (change != null
            && change.before().filter(has).isPresent()
            && change.after().filter(has).isEmpty());
  }

  private boolean writesView(Subject input, Effect.Action action) {
    return plan.occasion().viewWrites().contains(new Effect(Subject.view(input.path()), action));
  }

  private List<Subject> inputs(Subject subject, StreamingQuery query) {
    QueryPaths used = QueryPaths.of(query.text());
    if (used.unproven().isPresent()) {
      throw Refusal.unsupported(
          "%s: what it reads and writes cannot be told: %s", subject, used.unproven().get());
    }
    return Refusal.concerning(
        subject,
        () ->
            used.paths().stream()
                .map(path ->
                    Subject.object("", SchemePath.of(Paths.relative(around.databasePath(), path))))
                .toList());
  }
}
