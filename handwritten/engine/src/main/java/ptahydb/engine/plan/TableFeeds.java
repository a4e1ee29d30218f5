package ptahydb.engine.plan;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.changefeed.FeedChanges;
import ptahydb.engine.family.replication.Followers;
import ptahydb.engine.table.Tables;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.Stage;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Step;

/**
 * Puts the steps for a table's changefeeds among the table's own.
 *
 * @param held what the read says of them; none for a table that does not exist
 * @param declared what the source declares, or what is held where the source does not say
 */
public record TableFeeds(Known<Changefeeds> held, Changefeeds declared, Followers followers) {
  public static final TableFeeds NONE =
      new TableFeeds(new Known.Absent<>(), ChangefeedRules.NONE, Followers.NONE);

  private static final ChangefeedRules RULES = ChangefeedRules.INSTANCE;

  void addTo(List<Step> steps, TableChange table) {
    if (table.declared().isEmpty()) {
      Refusal.checking(Reason.of("dropping %s", table.subject()), this::refuseLossOfSource);
    } else if (table.held().isEmpty()) {
      step(table, ChangefeedRules.NONE, declared)
          .ifPresent(step -> steps.add(1, step.timed(Step.Timing.PROMPT)));
    } else if (position(steps, Stage.RETIRE) >= 0) {
      Refusal.checking(
          Reason.of("%s cannot be rebuilt", table.subject()), () -> carryOver(steps, table));
    } else {
      table.facetChange(RULES, table.subject()).ifPresent(_ -> alter(steps, table));
    }
  }

  /** YDB drops a table with every changefeed, and leaves a replication that read one failing. */
  private void refuseLossOfSource() {
    for (Changefeed feed : known().changefeeds()) {
      feed.replica()
          .filter(replica -> !followers.released().contains(replica))
          .ifPresent(replica -> {
            throw Refusal.unsupported(
                "an async replication copies it to %s, and this plan does not drop that replication; drop it first",
                name(replica));
          });
    }
  }

  private Changefeeds known() {
    return switch (held) {
      case Known.Present<Changefeeds>(Changefeeds feeds) -> followers.withoutOrphans(feeds);
      case Known.Absent<Changefeeds> _ -> ChangefeedRules.NONE;
      case Known.Unread<Changefeeds>(Reason why) ->
          throw Refusal.precondition("its changefeeds are not fully described: %s", why);
    };
  }

  /** After the columns that an initial scan should read, and before the host's last steps. */
  private void alter(List<Step> steps, TableChange table) {
    Changefeeds before = known();
    refuseTrade(table, declared, table.held().orElseThrow());
    refuseTrade(table, before, table.declared().orElseThrow());
    step(table, before, declared)
        .ifPresent(step -> steps.add(steps.size() - table.lateSteps().size(), step));
  }

  private static void refuseTrade(TableChange table, Changefeeds feeds, YdbTable otherSide) {
    for (Changefeed feed : feeds.changefeeds()) {
      if (Tables.index(otherSide, feed.name()).isPresent()) {
        throw Refusal.unsupported(
            "%s: %s and an index trade a name; apply the drop first",
            table.subject(), ChangefeedRules.named(feed));
      }
    }
  }

  /** YDB moves no table that has a changefeed. A copy that fails leaves them all in place. */
  private void carryOver(List<Step> steps, TableChange table) {
    Changefeeds before = known();
    for (Changefeed feed : before.changefeeds()) {
      if (feed.replica().isPresent()) {
        throw Refusal.unsupported(
            "an async replication reads it through %s", ChangefeedRules.named(feed));
      }
    }
    var changes = FeedChanges.between(before, declared);
    var after =
        new Changefeeds(
            Stream.concat(
                    changes.kept().stream().map(Change.Alter::declared), changes.added().stream())
                .toList());
    step(table, before, ChangefeedRules.NONE)
        .ifPresent(
            step -> steps.add(position(steps, Stage.RETIRE), step.timed(Step.Timing.PROMPT)));
    step(table, ChangefeedRules.NONE, Changefeeds.SHAPE.declared(after))
        .ifPresent(
            step -> steps.add(position(steps, Stage.PROMOTE) + 1, step.timed(Step.Timing.PROMPT)));
    Stream<Reason> notes = before.changefeeds().stream().map(feed -> note(table, feed));
    steps.set(
        0,
        steps
            .getFirst()
            .noting(
                Stream.concat(steps.getFirst().notes().stream(), notes).toArray(Reason[]::new)));
  }

  private Reason note(TableChange table, Changefeed feed) {
    return ChangefeedRules.has(declared, feed.name())
        ? Reason.of(
            "Changefeed %s of table %s is dropped before the swap and added again after it, since YDB moves no table that has one. Its stream restarts.",
            name(feed.name()), table.path())
        : Reason.of(
            "Changefeed %s of table %s is dropped with its topic.",
            name(feed.name()), table.path());
  }

  private static int position(List<Step> steps, Stage stage) {
    return steps.stream()
        .map(step ->
            step.operation().change().after().orElse(null) instanceof RebuildStage rebuild
                && rebuild.stage() == stage)
        .toList()
        .indexOf(true);
  }

  private static Optional<Step> step(TableChange table, Changefeeds before, Changefeeds after) {
    var operation = new Operation<>(RULES, table.subject(), new Change.Alter<>(before, after));
    return operation.statements().isEmpty() ? Optional.empty() : Optional.of(new Step(operation));
  }
}
