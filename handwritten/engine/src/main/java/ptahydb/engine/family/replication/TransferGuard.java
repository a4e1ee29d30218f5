package ptahydb.engine.family.replication;

import static ptahydb.kernel.Reason.name;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.changefeed.FeedChanges;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.Stage;
import ptahydb.generated.Transfer;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/** Refuses the steps on tables that would stop a transfer which the plan keeps, declared or not. */
final class TransferGuard {
  private final Set<SchemePath> droppedTables = new HashSet<>();
  private final Set<SchemePath> rebuiltTables = new HashSet<>();
  private final Set<SchemePath> droppedFeeds = new HashSet<>();

  TransferGuard(List<Step> steps) {
    for (Step step : steps) {
      SchemePath table = step.operation().subject().path();
      switch (step.operation().change()) {
        case Change.Drop<?>(YdbTable _) -> droppedTables.add(table);
        case Change.Create<?>(RebuildStage stage) when stage.stage() == Stage.RETIRE ->
            rebuiltTables.add(table);
        case Change.Alter<?>(Changefeeds held, Changefeeds declared) -> {
          var feeds = FeedChanges.between(held, declared);
          feeds
              .removed()
              .forEach(feed -> droppedFeeds.add(ChangefeedRules.topic(table, feed.name())));
          feeds
              .added()
              .forEach(feed -> droppedFeeds.remove(ChangefeedRules.topic(table, feed.name())));
        }
        case Change<?> _ -> {}
      }
    }
  }

  void protect(Subject transfer, Transfer held) {
    // A transfer holds its table by identity, and would not follow a new one at the path.
    if (rebuiltTables.contains(SchemePath.of(held.target()))) {
      throw Refusal.unsupported(
          "table %s cannot be rebuilt while %s writes it; remove the transfer from the schema for this plan",
          name(held.target()), transfer);
    }
    if (TransferRules.localSource(held)
        .filter(source ->
            droppedFeeds.contains(source)
                || droppedTables.contains(SchemePath.of(source.directory())))
        .isPresent()) {
      throw Refusal.invalid(
          "%s reads changefeed %s, which the plan drops; keep that, or drop the transfer too",
          transfer, name(held.source()));
    }
  }
}
