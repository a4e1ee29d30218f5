package ptahydb.engine.table;

import static java.util.stream.Collectors.joining;
import static ptahydb.kernel.Reason.name;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ptahydb.engine.access.Grant;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.Stage;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.Model;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.Hazard;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.Yql;

/**
 * The steps of a rebuild. Their statements are what a file runs; a direct apply does more in each,
 * which YQL cannot say.
 */
public final class RebuildRules implements FamilyRules<RebuildStage> {
  public static final RebuildRules INSTANCE = new RebuildRules();

  private RebuildRules() {}

  public static RebuildStage stage(Change<RebuildStage> change) {
    return change.after().orElseThrow(() -> Refusal.invalid("a rebuild needs a stage"));
  }

  /** The new table as it is created. YDB shapes a search index by the rows it is built over. */
  public static YdbTable unfilled(YdbTable built) {
    return Tables.with(
        built,
        YdbTable.INDEXES,
        built.indexes().stream().filter(index -> IndexKinds.isCommon(index.kind())).toList());
  }

  /** The Serial columns whose sequences must go on after the copied values. */
  public static List<ColumnCopy> serials(RebuildStage stage) {
    return ColumnCopy.of(stage.held(), stage.built()).stream()
        .filter(copy -> copy.built().sequence().isPresent())
        .toList();
  }

  /** The statement that copies every row, to which a WHERE can be added. */
  public static String copy(RebuildPaths paths, RebuildStage stage) {
    List<ColumnCopy> columns = ColumnCopy.of(stage.held(), stage.built());
    return "INSERT INTO "
        + paths.fresh().yql()
        + " ("
        + Yql.names(columns.stream().map(ColumnCopy::column).toList())
        + ") SELECT "
        + columns.stream()
            .map(copy -> copy.checked(paths.table()) + " AS " + Yql.name(copy.column()))
            .collect(joining(", "))
        + " FROM "
        + paths.table().yql();
  }

  public static List<String> searchIndexes(RebuildPaths paths, RebuildStage stage) {
    return SpecialIndexesRules.of(stage.built()).indexes().stream()
        .flatMap(index ->
            IndexRules.INSTANCE
                .statements(Subject.index(paths.fresh(), index.name()), new Change.Create<>(index))
                .stream())
        .toList();
  }

  @Override
  public Model<RebuildStage> model() {
    return RebuildStage.MODEL;
  }

  @Override
  public void validate(Subject subject, RebuildStage stage) {
    var paths = RebuildPaths.of(subject, stage);
    paths.fresh().validate();
    paths.retired().validate();
    if (Stream.of(paths.table(), paths.fresh(), paths.retired()).distinct().count() < 3) {
      throw Refusal.invalid("a rebuild needs three different names");
    }
    if (stage.stage() == Stage.CREATE) {
      TableRules.INSTANCE.validate(subject, stage.built());
    }
  }

  @Override
  public void check(Change<RebuildStage> change, Capabilities target) {
    RebuildStage stage = stage(change);
    if (stage.stage() == Stage.CREATE) {
      YdbTable.SHAPE.require(stage.built(), target);
      TableRules.INSTANCE.check(new Change.Create<>(stage.built()), target);
    }
  }

  @Override
  public Optional<Reason> whyNoText(Change<RebuildStage> change) {
    RebuildStage stage = stage(change);
    return switch (stage.stage()) {
      case SETTLE -> Optional.of(Reason.of("a direct apply left its rebuild unfinished"));
      case CREATE ->
          serials(stage).stream()
              .findFirst()
              .map(copy ->
                  Reason.of(
                      "column %s is a Serial, and no statement moves a new sequence past the copied rows",
                      name(copy.column())))
              .or(() -> TableRules.INSTANCE.whyNoText(new Change.Create<>(stage.built())));
      case COPY, RETIRE, PROMOTE, DROP -> Optional.empty();
    };
  }

  @Override
  public List<String> statements(Subject subject, Change<RebuildStage> change) {
    RebuildStage stage = stage(change);
    var paths = RebuildPaths.of(subject, stage);
    Subject fresh = Subject.table(paths.fresh());
    return switch (stage.stage()) {
      case SETTLE -> List.of();
      case CREATE ->
          TableRules.INSTANCE.statements(fresh, new Change.Create<>(unfilled(stage.built())));
      case COPY ->
          Stream.concat(Stream.of(copy(paths, stage)), searchIndexes(paths, stage).stream())
              .toList();
      case RETIRE -> List.of(Tables.alter(subject, "RENAME TO " + paths.retired().yql()));
      case PROMOTE -> List.of(Tables.alter(fresh, "RENAME TO " + paths.table().yql()));
      // Lint knows a rebuild by its consecutive statements, so the grants follow them all.
      case DROP ->
          Stream.concat(
                  Stream.of(TableRules.drop(paths.retired())),
                  stage.grants().stream()
                      .map(one ->
                          Grant.statement(
                              false, List.of(one.permission()), one.path(), one.subject())))
              .toList();
    };
  }

  @Override
  public List<Effect> writes(Subject subject, Change<RebuildStage> change) {
    RebuildStage stage = stage(change);
    var paths = RebuildPaths.of(subject, stage);
    return List.of(
        switch (stage.stage()) {
          case CREATE -> new Effect(Subject.table(paths.fresh()), Effect.Action.CREATE);
          case DROP -> new Effect(Subject.table(paths.retired()), Effect.Action.DROP);
          case SETTLE, COPY, RETIRE, PROMOTE ->
              new Effect(Subject.object(model().kind(), subject.path()), Effect.Action.ALTER);
        });
  }

  @Override
  public Hazard hazard(Change<RebuildStage> change) {
    RebuildStage stage = stage(change);
    return switch (stage.stage()) {
      case SETTLE -> Hazard.behavioral("drops a rebuild's tables if they hold no row of their own");
      case CREATE -> TableRules.INSTANCE.hazard(new Change.Create<>(stage.built()));
      case COPY, RETIRE, PROMOTE ->
          Hazard.behavioral("a write to the table stops a direct apply, and a file loses it");
      case DROP -> TableRules.INSTANCE.hazard(new Change.Drop<>(stage.held()));
    };
  }
}
