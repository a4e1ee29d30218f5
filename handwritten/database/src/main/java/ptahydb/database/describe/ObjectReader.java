package ptahydb.database.describe;

import java.util.List;
import java.util.Optional;
import ptahydb.database.session.Session;
import ptahydb.engine.family.coordination.CoordinationRules;
import ptahydb.engine.family.external.DataSourceRules;
import ptahydb.engine.family.external.ExternalTableRules;
import ptahydb.engine.family.replication.ReplicationRules;
import ptahydb.engine.family.replication.TransferRules;
import ptahydb.engine.family.secret.SecretRules;
import ptahydb.engine.family.streaming.StreamingRules;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.engine.family.workload.ClassifierRules;
import ptahydb.engine.family.workload.PoolRules;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Requirement;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Known;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.scheme.Entry;

/** How the objects of one standalone family are read, for an inspection and around a write. */
public record ObjectReader<T>(FamilyRules<T> rules, Entry.Type entryType, Describer<T> describer) {

  /** Empty where YDB describes no such object. What it refuses leaves the object unread. */
  public interface Describer<T> {
    Optional<Known<T>> describe(Session session, Subject subject, String absolutePath);
  }

  public static final List<ObjectReader<?>> ALL =
      List.of(
          new ObjectReader<>(
              TopicRules.INSTANCE,
              Entry.Type.TOPIC,
              (session, subject, path) ->
                  session
                      .connection()
                      .describeTopic(path)
                      .map(d -> Descriptions.topic(subject, d))),
          new ObjectReader<>(
              CoordinationRules.INSTANCE,
              Entry.Type.COORDINATION_NODE,
              (session, subject, path) ->
                  session.connection().describeNode(path).map(d -> Descriptions.node(subject, d))),
          new ObjectReader<>(SecretRules.INSTANCE, Entry.Type.SECRET, Descriptions::secret),
          new ObjectReader<>(
              ReplicationRules.INSTANCE, Entry.Type.REPLICATION, FollowerDescriptions::replication),
          new ObjectReader<>(
              TransferRules.INSTANCE, Entry.Type.TRANSFER, FollowerDescriptions::transfer),
          new ObjectReader<>(
              DataSourceRules.INSTANCE, Entry.Type.EXTERNAL_DATA_SOURCE, ExternalObjects::source),
          new ObjectReader<>(
              ExternalTableRules.INSTANCE, Entry.Type.EXTERNAL_TABLE, ExternalObjects::table),
          new ObjectReader<>(
              StreamingRules.INSTANCE, Entry.Type.STREAMING_QUERY, SystemView.QUERIES::listed),
          new ObjectReader<>(PoolRules.INSTANCE, Entry.Type.RESOURCE_POOL, SystemView.POOLS::named),
          new ObjectReader<>(
              ClassifierRules.INSTANCE,
              Entry.Type.TYPE_UNSPECIFIED,
              SystemView.CLASSIFIERS::named));

  public static Optional<ObjectReader<?>> of(Entry.Type entryType) {
    return ALL.stream()
        .filter(reader -> reader.entryType == entryType && !reader.rules.model().isDatabaseWide())
        .findAny();
  }

  @SuppressWarnings("unchecked") // A reader is of its own rules' record.
  public static <T> ObjectReader<T> of(FamilyRules<T> rules) {
    return (ObjectReader<T>)
        ALL.stream().filter(reader -> reader.rules.equals(rules)).findAny().orElseThrow();
  }

  /** On a target without the family's capability, an object is unread, and so left as it is. */
  public Optional<Known<T>> read(Session session, Subject subject) {
    Optional<Requirement> lacking =
        rules.model().requires().filter(needed -> !session.capabilities().has(needed));
    return lacking.isPresent()
        ? Optional.of(
            new Known.Unread<>(
                Reason.of(
                    "the target lacks capability %s, or the address lacks the monitoring= that would show it",
                    lacking.get())))
        : describer.describe(session, subject, subject.path().absolute(session.root()));
  }
}
