package ptahydb.database.inspect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.database.describe.HeldTable;
import ptahydb.engine.family.changefeed.ChangefeedRules;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.engine.family.replication.TransferRules;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.generated.AsyncReplication;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.Topic;
import ptahydb.generated.TopicConsumer;
import ptahydb.generated.Transfer;
import ptahydb.kernel.Reason;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.DescribeTableResult;

/** What replications and transfers mean for the other findings of a read. */
final class Followed {
  private static final String REPLICA = "__async_replica";

  private Followed() {}

  static Optional<Finding> replica(SchemePath path, DescribeTableResult described) {
    return Optional.<Finding>of(new Finding.Replica(path, Optional.empty()))
        .filter(_ -> described.getAttributesOrDefault(REPLICA, "").equals("true"));
  }

  /**
   * Marks the consumers that transfers read through, and the replicas that nothing writes.
   *
   * @param outside the replications and transfers in the directories that were not selected
   */
  static List<Finding> settle(List<Finding> findings, Supplier<List<Finding>> outside) {
    Map<SchemePath, Set<String>> consumers = new HashMap<>();
    values(findings, Transfer.class)
        .forEach(transfer ->
            TransferRules.localSource(transfer)
                .ifPresent(topic ->
                    transfer
                        .consumer()
                        .ifPresent(consumers.computeIfAbsent(topic, _ -> new HashSet<>())::add)));
    List<Finding> known = new ArrayList<>(findings);
    Set<SchemePath> written = replicas(known);
    if (findings.stream()
        .anyMatch(found ->
            found instanceof Finding.Replica replica && !written.contains(replica.path()))) {
      known.addAll(outside.get());
      written.addAll(replicas(known));
    }
    Reason abandoned =
        known.stream()
                .anyMatch(found ->
                    found instanceof Finding.Unread unread
                        && unread.subject().kind().equals(AsyncReplication.MODEL.kind()))
            ? Reason.of(
                "it is a replica, and the read cannot describe the replication that writes it")
            : Reason.of(
                "it is a replica that no replication writes, which YDB keeps read-only; drop it by hand with DROP TABLE");
    return findings.stream()
        .map(found ->
            switch (found) {
              case Finding.Replica(SchemePath path, _) when !written.contains(path) ->
                  new Finding.Replica(path, Optional.of(abandoned));
              case Finding.Table(SchemePath path, HeldTable table) when !consumers.isEmpty() ->
                  new Finding.Table(path, marked(path, table, consumers));
              case Finding.Standalone(ModelValue<?>(_, Subject subject, Topic topic)) ->
                  new Finding.Standalone(
                      new ModelValue<>(
                          TopicRules.INSTANCE,
                          subject,
                          TopicRules.with(
                              topic, marked(subject.path(), topic.consumers(), consumers))));
              default -> found;
            })
        .toList();
  }

  private static HeldTable marked(
      SchemePath path, HeldTable table, Map<SchemePath, Set<String>> read) {
    List<Changefeed> feeds =
        table.changefeeds().changefeeds().stream()
            .map(feed ->
                ChangefeedRules.with(
                    feed, marked(ChangefeedRules.topic(path, feed.name()), feed.consumers(), read)))
            .toList();
    return new HeldTable(table.table(), new Changefeeds(feeds), table.gaps(), table.described());
  }

  private static List<TopicConsumer> marked(
      SchemePath topic, List<TopicConsumer> consumers, Map<SchemePath, Set<String>> read) {
    return Consumers.marked(consumers, read.getOrDefault(topic, Set.of())::contains);
  }

  private static Set<SchemePath> replicas(List<Finding> findings) {
    return values(findings, AsyncReplication.class)
        .flatMap(replication -> ReplicationRules.targets(replication).stream())
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static <T> Stream<T> values(List<Finding> findings, Class<T> record) {
    return findings.stream()
        .flatMap(found ->
            found instanceof Finding.Standalone(ModelValue<?> value)
                    && record.isInstance(value.value())
                ? Stream.of(record.cast(value.value()))
                : Stream.empty());
  }
}
