package ptahydb.database.execute;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.HeldTable;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.RebuildMarks;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.engine.table.RebuildRules;
import ptahydb.engine.table.TableRules;
import ptahydb.engine.table.Tables;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.Capability;
import ptahydb.generated.RebuildMark;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.Stage;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.SequenceDescription.SetVal;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;

/**
 * A rebuild in a direct apply. All that one step hands to the next is in the marks of its tables,
 * so that a run can stop anywhere. The old table is dropped only if, under its retired name where
 * nothing writes to it, it still holds exactly the rows that the new one was proven to hold.
 */
final class RebuildProcedure implements Procedure<RebuildStage> {
  private final Scheme scheme;
  private final RowChecks rows;
  private final Leftovers leftovers;

  /** Where each new table's sequences were made to start, by its path. */
  private final Map<SchemePath, Map<String, SetVal>> positions = new HashMap<>();

  RebuildProcedure(Scheme scheme, RowChecks rows) {
    this.scheme = scheme;
    this.rows = rows;
    leftovers = new Leftovers(scheme);
  }

  @Override
  public void preflight(Operation<RebuildStage> operation) {
    RebuildStage stage = RebuildRules.stage(operation.change());
    if (stage.stage() == Stage.CREATE) {
      var paths = RebuildPaths.of(operation.subject(), stage);
      requireFreeOrScratch(paths);
      require(paths.table(), stage.held());
      rows.beforeRebuild(paths.table(), stage.held(), stage.built());
    }
  }

  private void requireFreeOrScratch(RebuildPaths paths) {
    Stream.of(paths.fresh(), paths.retired())
        .filter(path -> leftovers.scratch(path).isEmpty())
        .forEach(this::requireFree);
  }

  private void requireFree(SchemePath path) {
    Refusal.checking(Subject.table(path), () -> scheme.requireFree(path));
  }

  @Override
  public Runnable prepare(Operation<RebuildStage> operation) {
    RebuildStage stage = RebuildRules.stage(operation.change());
    var paths = RebuildPaths.of(operation.subject(), stage);
    return switch (stage.stage()) {
      case CREATE -> {
        require(paths.table(), stage.held());
        requireFreeOrScratch(paths);
        leftovers.requireDisposable(paths);
        yield () -> confirm(paths.fresh(), unfilled(stage));
      }
      case COPY -> {
        require(paths.table(), stage.held());
        requireFresh(paths, stage);
        if (RowChecks.count(scheme.connection(), paths.fresh()) > 0) {
          throw Refusal.precondition("the new table %s is not empty; plan again", paths.fresh());
        }
        yield () -> confirm(paths.fresh(), stage.built());
      }
      case RETIRE -> {
        require(paths.table(), stage.held());
        requireFresh(paths, stage);
        requireFree(paths.retired());
        if (leftovers.markOf(paths.table()).flatMap(RebuildMark::copied).isEmpty()) {
          throw Refusal.precondition("its copy has not been proven; plan again");
        }
        yield () -> require(paths.retired(), stage.held());
      }
      case PROMOTE -> {
        require(paths.table(), stage.built());
        scheme.confirmGone(paths.fresh());
        yield () -> {};
      }
      case SETTLE, DROP -> {
        leftovers.requireDisposable(paths);
        yield () -> {
          if (!leftovers.drops(paths).isEmpty()) {
            throw Refusal.precondition("a table of the rebuild is still there");
          }
        };
      }
    };
  }

  private void requireFresh(RebuildPaths paths, RebuildStage stage) {
    require(paths.fresh(), stage.built());
    if (!leftovers.scratch(paths.fresh()).equals(Optional.of(leftovers.newMark(paths)))) {
      throw Refusal.precondition("%s is not this rebuild's table; plan again", paths.fresh());
    }
  }

  /** An index that the plan did not see, such as an excluded one, would be lost with its table. */
  private void require(SchemePath path, YdbTable planned) {
    Refusal.checking(
        path,
        () -> {
          HeldTable held = Procedure.present(scheme.table(path));
          if (!held.gaps().isEmpty()
              || !TableStore.sameRows(planned, held.table())
              || held.table().indexes().stream()
                  .anyMatch(index -> Tables.index(planned, index.name()).isEmpty())) {
            throw Procedure.stale();
          }
        });
  }

  private void confirm(SchemePath path, YdbTable planned) {
    if (!TableRules.INSTANCE.satisfies(Procedure.present(scheme.table(path)).table(), planned)) {
      throw Refusal.precondition("%s does not read back as declared", path);
    }
  }

  /** A TTL would delete rows from the copy before it is proven. */
  private static YdbTable unfilled(RebuildStage stage) {
    return TtlRules.in(RebuildRules.unfilled(stage.built()), Optional.empty());
  }

  @Override
  public List<Supplier<WriteOutcome>> writes(Operation<RebuildStage> operation) {
    RebuildStage stage = RebuildRules.stage(operation.change());
    var paths = RebuildPaths.of(operation.subject(), stage);
    return switch (stage.stage()) {
      case CREATE -> creation(paths, stage);
      case COPY -> List.of(() -> fillOrDiscard(paths, stage));
      case RETIRE -> swap(paths, stage);
      case PROMOTE -> List.of();
      case SETTLE, DROP -> leftovers.settlement(paths);
    };
  }

  private List<Supplier<WriteOutcome>> creation(RebuildPaths paths, RebuildStage stage) {
    RebuildMark mark = leftovers.newMark(paths);
    List<Supplier<WriteOutcome>> writes = new ArrayList<>(leftovers.drops(paths));
    writes.add(() -> leftovers.mark(paths.table(), Optional.of(mark)));
    writes.add(() -> {
      Map<String, SetVal> start = new SequencePositions(scheme, paths, stage).read();
      positions.put(paths.fresh(), start);
      var request =
          NativeTables.creation(scheme.absolute(paths.fresh()), unfilled(stage)).toBuilder()
              .putAttributes(RebuildMarks.ATTRIBUTE, RebuildMarks.write(mark));
      request
          .getColumnsBuilderList()
          .forEach(column ->
              Optional.ofNullable(start.get(column.getName()))
                  .ifPresent(position -> column.getFromSequenceBuilder().setSetVal(position)));
      return scheme.connection().createTable(request.build());
    });
    return writes;
  }

  /** Once the new table is gone again, nothing of the step is left. */
  private WriteOutcome fillOrDiscard(RebuildPaths paths, RebuildStage stage) {
    try {
      fill(paths, stage);
      return new WriteOutcome.Applied();
    } catch (Refusal stop) {
      try {
        leftovers.settle(paths);
        return new WriteOutcome.Refused(stop.reason(), StatusCode.PRECONDITION_FAILED);
      } catch (Refusal _) {
        return new WriteOutcome.Unknown(stop.reason(), Optional.empty());
      }
    }
  }

  private void fill(RebuildPaths paths, RebuildStage stage) {
    scheme.write(new TableAccess(scheme, paths)::carry);
    var copy = new RowCopy(scheme, paths, stage);
    copy.copy();
    // These can take hours, so they come before the proof, which the swap should follow closely.
    RebuildRules.searchIndexes(paths, stage)
        .forEach(statement -> scheme.write(() -> scheme.connection().execute(statement)));
    // A row that was numbered after the new sequence was set, and then copied, passes the proof.
    if (!new SequencePositions(scheme, paths, stage)
        .read()
        .equals(positions.getOrDefault(paths.fresh(), Map.of()))) {
      throw RowCopy.written(stage.held());
    }
    RebuildMark proven =
        RebuildMark.SHAPE
            .edit(leftovers.newMark(paths))
            .set(RebuildMark.COPIED, copy.prove())
            .build();
    TtlRules.of(stage.built())
        .map(ttl -> NativeTables.ttlChange(scheme.absolute(paths.fresh()), ttl))
        .ifPresent(request -> scheme.write(() -> scheme.connection().alterTable(request)));
    scheme.write(() -> leftovers.mark(paths.table(), Optional.of(proven)));
  }

  /** Access is carried again, since a grant may have been revoked during the copy. */
  private List<Supplier<WriteOutcome>> swap(RebuildPaths paths, RebuildStage stage) {
    Supplier<WriteOutcome> access = new TableAccess(scheme, paths)::carry;
    var retire = Map.entry(paths.table(), paths.retired());
    var promote = Map.entry(paths.fresh(), paths.table());
    return swapsAtOnce(stage)
        ? List.of(access, () -> scheme.rename(List.of(retire, promote)))
        : List.of(
            access, () -> scheme.rename(List.of(retire)), () -> scheme.rename(List.of(promote)));
  }

  /**
   * In one request, YDB looks for the new place of a sequence under the table that is leaving, and
   * before its fix did so for an index too, where it crashed if that table had none of the name.
   */
  private boolean swapsAtOnce(RebuildStage stage) {
    YdbTable built = stage.built();
    return built.columns().stream().allMatch(column -> column.sequence().isEmpty())
        && built.indexes().stream().noneMatch(IndexKinds::hasSequence)
        && (scheme.session().capabilities().has(Capability.TABLE_SWAP_WITH_NEW_INDEXES)
            || built.indexes().stream()
                .allMatch(index -> Tables.index(stage.held(), index.name()).isPresent()));
  }

  @Override
  public Optional<Reason> aftermath(Operation<RebuildStage> operation) {
    RebuildStage stage = RebuildRules.stage(operation.change());
    var paths = RebuildPaths.of(operation.subject(), stage);
    return Optional.of(
        switch (stage.stage()) {
          case CREATE, COPY ->
              Reason.of("table %s is not rebuilt, and serves as before", paths.table());
          case SETTLE, RETIRE, PROMOTE, DROP -> Leftovers.whereabouts(paths);
        });
  }
}
