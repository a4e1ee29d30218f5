package ptahydb.engine.family.changefeed;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.engine.family.topic.Consumers;
import ptahydb.engine.family.topic.TopicRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.Changefeed;
import ptahydb.generated.Changefeeds;
import ptahydb.generated.FeedFormat;
import ptahydb.generated.FeedMode;
import ptahydb.generated.TopicConsumer;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Mention;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;

/** The changefeeds of one table, which change as one set. */
public final class ChangefeedRules implements FamilyRules<Changefeeds> {
  public static final ChangefeedRules INSTANCE = new ChangefeedRules();
  public static final Changefeeds NONE = Changefeeds.SHAPE.empty();

  private ChangefeedRules() {}

  public static SchemePath topic(SchemePath table, String feed) {
    return new SchemePath(table.toString(), feed);
  }

  public static boolean has(Changefeeds feeds, String name) {
    return feeds.changefeeds().stream().anyMatch(feed -> feed.name().equals(name));
  }

  public static Changefeed with(Changefeed feed, List<TopicConsumer> consumers) {
    return Changefeed.SHAPE.edit(feed).set(Changefeed.CONSUMERS, consumers).build();
  }

  /**
   * Whether YDB can cut a topic into a stated count of partitions by the table's first key column.
   */
  public static boolean splitsEvenly(YdbTable table) {
    return Tables.column(table, table.key().getFirst())
        .map(column -> column.type().kind())
        .filter(kind -> kind == ColumnType.Kind.UINT32 || kind == ColumnType.Kind.UINT64)
        .isPresent();
  }

  @Override
  public Model<Changefeeds> model() {
    return Changefeeds.MODEL;
  }

  @Override
  public void validate(Subject subject, Changefeeds declared) {
    declared.changefeeds().forEach(feed -> Refusal.checking(named(feed), () -> validate(feed)));
  }

  private static void validate(Changefeed feed) {
    SchemePath.validateElement(feed.name());
    Consumers.validate(feed.consumers());
    if (feed.format() != FeedFormat.DEBEZIUM_JSON) {
      return;
    }
    if (feed.mode() == FeedMode.UPDATES) {
      throw Refusal.invalid("YDB writes DEBEZIUM_JSON in every mode but UPDATES");
    }
    for (var option :
        List.of(
            Changefeed.VIRTUAL_TIMESTAMPS,
            Changefeed.RESOLVED_TIMESTAMPS,
            Changefeed.SCHEMA_CHANGES)) {
      if (option.isOn(feed)) {
        throw Refusal.invalid("YDB writes DEBEZIUM_JSON without %s", option);
      }
    }
  }

  /** Refuses changefeeds that their table cannot have. */
  public static void validateOn(YdbTable table, Changefeeds feeds) {
    for (Changefeed feed : feeds.changefeeds()) {
      if (Tables.storedByColumn(table)) {
        throw Refusal.unsupported("%s: a column table takes no changefeeds", named(feed));
      }
      if (Tables.index(table, feed.name()).isPresent()) {
        throw Refusal.invalid(
            "%s has the name of an index, and YDB keeps both under the table's path", named(feed));
      }
      if (feed.topicMinActivePartitions().orElse(1L) > 1 && !splitsEvenly(table)) {
        throw Refusal.unsupported(
            "%s: YDB takes %s above 1 only where the first key column is Uint32 or Uint64",
            named(feed), Changefeed.TOPIC_MIN_ACTIVE_PARTITIONS);
      }
    }
  }

  public static Mention named(Changefeed feed) {
    return Reason.of("changefeed %s", name(feed.name()));
  }

  /** A replication adds and drops its own streams, so no state that a plan compares has them. */
  @Override
  public Changefeeds withoutIdle(Changefeeds feeds) {
    return Changefeeds.SHAPE.withoutDefaults(
        new Changefeeds(List.copyOf(FeedChanges.own(feeds).values())));
  }

  @Override
  public Changefeeds declared(Changefeeds held) {
    return new Changefeeds(
        FeedChanges.own(held).values().stream()
            .map(feed -> with(feed, Consumers.declared(feed.consumers())))
            .toList());
  }

  @Override
  public Optional<Reason> whyUndecided(Changefeeds held, Changefeeds declared) {
    Set<String> wanted = FeedChanges.own(declared).keySet();
    return held.changefeeds().stream()
        .filter(feed -> feed.replica().isPresent() && wanted.contains(feed.name()))
        .map(feed ->
            Reason.of("an async replication owns %s; leave it out of the schema", named(feed)))
        .findFirst();
  }

  @Override
  public Changefeeds outcome(Changefeeds held, Changefeeds declared) {
    var changes = FeedChanges.between(held, declared);
    Stream<Changefeed> kept =
        changes.kept().stream()
            .map(change ->
                Changefeed.SHAPE
                    .edit(change.declared())
                    .copy(Changefeed.TOPIC_MIN_ACTIVE_PARTITIONS, change.held())
                    .build());
    return effective(new Changefeeds(Stream.concat(kept, changes.added().stream()).toList()));
  }

  @Override
  public boolean same(Changefeeds held, Changefeeds planned) {
    return satisfies(held, planned);
  }

  @Override
  public void check(Change<Changefeeds> change, Capabilities target) {
    for (Changefeed feed : changes(change).added()) {
      if (Changefeed.DISABLED.isOn(feed)) {
        throw Refusal.unsupported(
            "%s cannot be added as disabled: no statement disables one", named(feed));
      }
    }
  }

  @Override
  public List<String> statements(Subject subject, Change<Changefeeds> change) {
    return ChangefeedYql.statements(subject.path(), changes(change));
  }

  @Override
  public Hazard hazard(Change<Changefeeds> change) {
    FeedChanges changes = changes(change);
    if (!changes.removed().isEmpty()) {
      return Hazard.destructive(
          "a changefeed is dropped with its unread records and its consumers' positions");
    }
    if (changes.kept().stream()
        .anyMatch(kept -> !FeedChanges.consumers(kept).dropped().isEmpty())) {
      return Hazard.destructive("a changefeed's consumer is dropped and its position is lost");
    }
    return changes.kept().stream().allMatch(kept -> ChangefeedYql.topicActions(kept).isEmpty())
        ? Hazard.additive("adds a changefeed")
        : Hazard.behavioral("changes how a changefeed's topic keeps and serves its records");
  }

  @Override
  public Optional<Reason> irrecoverable(Change<Changefeeds> change) {
    return FamilyRules.super
        .irrecoverable(change)
        .or(() ->
            changes(change).kept().stream()
                .flatMap(kept ->
                    TopicRules.expired(Changefeed.RETENTION_PERIOD, kept.held(), kept.declared())
                        .stream())
                .findFirst());
  }

  /** A disabled changefeed that is gone stays gone. */
  @Override
  public Changefeeds nearest(Changefeeds state, Changefeeds earlier) {
    List<String> lost =
        FeedChanges.between(state, earlier).added().stream()
            .filter(Changefeed.DISABLED::isOn)
            .map(Changefeed::name)
            .toList();
    return new Changefeeds(
        earlier.changefeeds().stream().filter(feed -> !lost.contains(feed.name())).toList());
  }

  private static FeedChanges changes(Change<Changefeeds> change) {
    return FeedChanges.between(change.before().orElse(NONE), change.after().orElse(NONE));
  }
}
