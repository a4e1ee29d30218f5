package ptahydb.engine.family.replication;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.generated.AsyncReplication;
import ptahydb.generated.Changefeeds;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Surroundings;

/**
 * What a plan does with replications and transfers, as far as a table's changefeeds depend on it.
 *
 * @param released the absolute paths of the replicas whose replications it drops
 * @param consumers those of the transfers that it keeps
 */
public record Followers(Set<String> released, Set<String> consumers) {
  public static final Followers NONE = new Followers(Set.of(), Set.of());

  public static Followers of(Surroundings around, List<Operation<?>> changes) {
    Set<String> released = new HashSet<>();
    for (Operation<?> operation : changes) {
      if (operation.change() instanceof Change.Drop<?>(AsyncReplication held)) {
        ReplicationRules.targets(held)
            .forEach(target -> released.add(target.absolute(around.databasePath())));
      }
    }
    return new Followers(
        released,
        TransferRules.INSTANCE.kept(around, changes).values().stream()
            .flatMap(transfer -> transfer.consumer().stream())
            .collect(Collectors.toSet()));
  }

  /** The changefeeds without the consumers that YDB made for a transfer which does not stay. */
  public Changefeeds withoutOrphans(Changefeeds held) {
    return new Changefeeds(
        held.changefeeds().stream()
            .map(feed ->
                ChangefeedRules.with(
                    feed,
                    feed.consumers().stream()
                        .filter(
                            c -> !Consumers.isGenerated(c.name()) || consumers.contains(c.name()))
                        .toList()))
            .toList());
  }
}
