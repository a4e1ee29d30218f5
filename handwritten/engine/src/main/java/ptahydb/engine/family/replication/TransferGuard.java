package ptahydb.engine.family.replication;

import static ptahydb.kernel.Reason.name;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.changefeed.FeedChanges;
import ptahydb.engine.family.topic.ConsumerChanges;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.Stage;
import ptahydb.generated.Topic;
import ptahydb.generated.TopicConsumer;
import ptahydb.generated.Transfer;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Step;
import ptahydb.kernel.plan.Subject;

/**
 * Refuses the steps on tables and topics that would stop a transfer which the plan keeps, declared
 * or not.
 */
public final class TransferGuard {
  private final Set<SchemePath> droppedTables = new HashSet<>();
  private final Set<SchemePath> rebuiltTables = new HashSet<>();
  private final Set<SchemePath> droppedFeeds = new HashSet<>();

  /**
   * Each under the path of its topic. A read of some directories marks none for the others'
   * transfers.
   */
  private final Set<SchemePath> droppedConsumers = new HashSet<>();

  public TransferGuard(List<Step> steps) {
    for (Step step : steps) {
      SchemePath table = step.operation().subject().path();
      switch (step.operation().change()) {
        case Change.Drop<?>(YdbTable _) -> droppedTables.add(table);
        case Change.Create<?>(RebuildStage stage) when stage.stage() == Stage.RETIRE ->
            rebuiltTables.add(table);
        case Change.Alter<?>(Changefeeds held, Changefeeds declared) ->
            note(table, FeedChanges.between(held, declared));
        case Change.Alter<?>(Topic held, Topic declared) ->
            note(table, held.consumers(), declared.consumers());
        case Change<?> _ -> {}
      }
    }
  }

  private void note(SchemePath table, FeedChanges feeds) {
    for (Changefeed feed : feeds.removed()) {
      SchemePath topic = ChangefeedRules.topic(table, feed.name());
      droppedFeeds.add(topic);
      feed.consumers().forEach(gone -> droppedConsumers.add(consumer(topic, gone.name())));
    }
    for (Changefeed feed : feeds.added()) {
      SchemePath topic = ChangefeedRules.topic(table, feed.name());
      droppedFeeds.remove(topic);
      feed.consumers().forEach(back -> droppedConsumers.remove(consumer(topic, back.name())));
    }
    feeds
        .kept()
        .forEach(kept ->
            note(
                ChangefeedRules.topic(table, kept.held().name()),
                kept.held().consumers(),
                kept.declared().consumers()));
  }

  private void note(SchemePath topic, List<TopicConsumer> held, List<TopicConsumer> declared) {
    ConsumerChanges.between(held, declared)
        .removed()
        .forEach(gone -> droppedConsumers.add(consumer(topic, gone.name())));
  }

  private static SchemePath consumer(SchemePath topic, String name) {
    return new SchemePath(topic.toString(), name);
  }

  public void protect(Subject transfer, Transfer held) {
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
    TransferRules.localSource(held)
        .flatMap(source -> held.consumer().map(reader -> consumer(source, reader)))
        .filter(droppedConsumers::contains)
        .ifPresent(dropped -> {
          throw Refusal.invalid(
              "%s reads through consumer %s of %s, which the plan drops; declare that consumer",
              transfer, name(dropped.name()), name(held.source()));
        });
  }
}
