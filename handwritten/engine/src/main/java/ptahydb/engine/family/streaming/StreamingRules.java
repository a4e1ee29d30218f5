package ptahydb.engine.family.streaming;

import static ptahydb.generated.StreamingQuery.ALLOW_STATE_RESET;
import static ptahydb.generated.StreamingQuery.RESOURCE_POOL;
import static ptahydb.generated.StreamingQuery.RUN;
import static ptahydb.generated.StreamingQuery.SHAPE;
import static ptahydb.generated.StreamingQuery.TEXT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.source.yql.Settings;
import ptahydb.engine.source.yql.YqlForm;
import ptahydb.generated.ResourcePool;
import ptahydb.generated.StreamingQuery;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.model.Setting;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.JointPlan;
import ptahydb.kernel.plan.Need;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Yql;

/** A streaming query. Its checkpoints outlive a stop, and not a change of its text. */
public final class StreamingRules implements FamilyRules<StreamingQuery>, YqlForm {

  public static final StreamingRules INSTANCE = new StreamingRules();

  private StreamingRules() {}

  static boolean runs(StreamingQuery query) {
    return RUN.resolvedIn(query);
  }

  static StreamingQuery stopped(StreamingQuery query) {
    return SHAPE.edit(query).set(RUN, false).build();
  }

  static boolean changesText(Change<StreamingQuery> change) {
    return change instanceof Change.Alter<StreamingQuery>(var held, var declared)
        && !QueryBody.same(held.text(), declared.text());
  }

  @Override
  public Model<StreamingQuery> model() {
    return StreamingQuery.MODEL;
  }

  @Override
  public void validate(Subject subject, StreamingQuery query) {
    QueryBody.validate(query.text());
    Refusal.checking(
        RESOURCE_POOL, () -> SchemePath.validateElement(RESOURCE_POOL.resolvedIn(query)));
  }

  @Override
  public boolean takesOrReplace() {
    return true;
  }

  @Override
  public List<Entry> read(Cursor in, Opening opening) {
    List<Entry> settings = new ArrayList<>(Settings.with(in));
    // The other settings have no spelling in WITH.
    var stated = Declaration.mapping(settings).without(RUN.key(), RESOURCE_POOL.key()).entries();
    if (!stated.isEmpty()) {
      throw Refusal.invalid(
          "unknown key %s; the keys are %s and %s",
          Reason.name(stated.getFirst().key()), RUN, RESOURCE_POOL);
    }
    in.expect("AS");
    String pragma =
        opening.prefix().isEmpty()
            ? ""
            : "PRAGMA TablePathPrefix(" + Yql.text(opening.prefix()) + ");\n";
    settings.add(new Entry(TEXT.key(), Declaration.text(pragma + QueryBody.read(in))));
    if (opening.replaces()) {
      settings.add(new Entry(ALLOW_STATE_RESET.key(), Declaration.text("true")));
    }
    return settings;
  }

  @Override
  public boolean satisfies(StreamingQuery held, StreamingQuery declared) {
    return same(held, declared);
  }

  @Override
  public boolean same(StreamingQuery one, StreamingQuery other) {
    return runs(one) == runs(other)
        && RESOURCE_POOL.resolvedIn(one).equals(RESOURCE_POOL.resolvedIn(other))
        && QueryBody.same(one.text(), other.text());
  }

  @Override
  public StreamingQuery withoutIdle(StreamingQuery query) {
    return SHAPE.edit(query).clear(ALLOW_STATE_RESET).build();
  }

  /** Whoever allowed the change of a text has allowed the change back. */
  @Override
  public StreamingQuery nearest(StreamingQuery state, StreamingQuery earlier) {
    return QueryBody.same(state.text(), earlier.text())
        ? earlier
        : SHAPE.edit(earlier).set(ALLOW_STATE_RESET, true).build();
  }

  @Override
  public void check(Change<StreamingQuery> change, Capabilities target) {
    if (changesText(change) && !ALLOW_STATE_RESET.resolvedIn(change.after().orElseThrow())) {
      throw Refusal.unsupported(
          "a change of its text discards its checkpoints; allow that with %s: true, or in YQL with CREATE OR REPLACE",
          ALLOW_STATE_RESET);
    }
  }

  @Override
  public Optional<Setting<StreamingQuery, String>> pool() {
    return Optional.of(RESOURCE_POOL);
  }

  /** A stopped query holds on to nothing. */
  @Override
  public List<Need> needs(StreamingQuery query) {
    return runs(query) ? used(query) : List.of();
  }

  /** YDB compiles a text when it is given one, whether or not the query runs. */
  @Override
  public List<Need> awaits(Change<StreamingQuery> change) {
    return compiles(change) ? used(change.after().orElseThrow()) : List.of();
  }

  static boolean compiles(Change<StreamingQuery> change) {
    return change instanceof Change.Create
        || changesText(change)
        || change.after().filter(StreamingRules::runs).isPresent();
  }

  private static List<Need> used(StreamingQuery query) {
    return Stream.concat(
            QueryPaths.of(query.text()).paths().stream().map(Need::anything),
            Stream.of(Need.of(ResourcePool.MODEL, RESOURCE_POOL.resolvedIn(query))))
        .toList();
  }

  @Override
  public boolean assessedUnchanged() {
    return true;
  }

  @Override
  public void plan(JointPlan plan) {
    new Restarts(plan).addSteps();
  }

  @Override
  public List<String> statements(Subject subject, Change<StreamingQuery> change) {
    String head = model().statement(change.action().name(), subject.path());
    if (change.after().isEmpty()) {
      return List.of(head);
    }
    StreamingQuery query = effective(change.after().get());
    String settings =
        SHAPE.upperCaseYql(query, List.of(RUN))
            + ", RESOURCE_POOL = "
            + Yql.name(RESOURCE_POOL.resolvedIn(query));
    String body = " AS " + QueryBody.block(query.text().strip());
    if (change instanceof Change.Create) {
      return List.of(head + Yql.clause("WITH", settings) + body);
    }
    return List.of(
        head
            + (changesText(change)
                ? Yql.clause("SET", settings + ", FORCE = TRUE") + body
                : Yql.clause("SET", settings)));
  }

  @Override
  public Hazard hazard(Change<StreamingQuery> change) {
    return switch (change) {
      case Change.Create<StreamingQuery> _ -> Hazard.additive("creates a streaming query");
      case Change.Drop<StreamingQuery> _ ->
          Hazard.destructive("the query's checkpoints and its positions in topics are lost");
      case Change.Alter<StreamingQuery> _ when changesText(change) ->
          Hazard.destructive("the query's state is reset; its positions in topics stay");
      case Change.Alter<StreamingQuery> _ ->
          Hazard.behavioral("stops, starts or moves the query, which keeps its checkpoints");
    };
  }
}
