package ptahydb.database.execute;

import static ptahydb.kernel.Reason.name;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.engine.table.IndexBuildRules;
import ptahydb.engine.table.IndexRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.BuildStage;
import ptahydb.generated.IndexBuild;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Change;
import ptahydb.kernel.plan.Operation;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.ydb.table.AlterTableRequest;

/** Waits for an index's build, or replaces an index while it goes on serving. */
record IndexBuildProcedure(Scheme scheme, RowChecks rows) implements Procedure<IndexBuild> {
  @Override
  public void preflight(Operation<IndexBuild> operation) {
    IndexBuild build = IndexBuildRules.build(operation.change());
    if (build.stage() == BuildStage.REPLACE) {
      rows.beforeIndex(operation.subject().path(), build.index());
    }
  }

  @Override
  public Runnable prepare(Operation<IndexBuild> operation) {
    IndexBuild build = IndexBuildRules.build(operation.change());
    SchemePath table = operation.subject().path();
    return switch (build.stage()) {
      case RELEASE -> () -> {};
      case AWAIT -> {
        require(table, build.index());
        yield () -> {};
      }
      case REPLACE -> {
        if (built(table, build.index().name()).isEmpty()) {
          throw Procedure.stale();
        }
        yield () -> require(table, build.index());
      }
    };
  }

  @Override
  public List<Supplier<WriteOutcome>> writes(Operation<IndexBuild> operation) {
    IndexBuild build = IndexBuildRules.build(operation.change());
    if (build.stage() != BuildStage.REPLACE) {
      return List.of();
    }
    SchemePath table = operation.subject().path();
    String name = build.index().name();
    YdbIndex next = IndexRules.renamed(build.index(), IndexBuildRules.successor(name));
    Optional<YdbIndex> begun = built(table, next.name());
    List<Supplier<WriteOutcome>> writes = new ArrayList<>();
    if (begun.filter(index -> IndexRules.INSTANCE.same(index, next)).isEmpty()) {
      begun.ifPresent(index -> writes.add(send(table, index, Change.Drop::new)));
      writes.add(send(table, next, Change.Create::new));
    }
    var rename = AlterTableRequest.newBuilder().setPath(scheme.absolute(table));
    rename
        .addRenameIndexesBuilder()
        .setSourceName(next.name())
        .setDestinationName(name)
        .setReplaceDestination(true);
    writes.add(() -> {
      require(table, next);
      return scheme.connection().alterTable(rename.build());
    });
    return writes;
  }

  private Supplier<WriteOutcome> send(
      SchemePath table, YdbIndex index, Function<YdbIndex, Change<YdbIndex>> change) {
    List<String> statements =
        IndexRules.INSTANCE.statements(Subject.index(table, index.name()), change.apply(index));
    return () -> scheme.connection().execute(statements.getFirst());
  }

  private void require(SchemePath table, YdbIndex index) {
    if (built(table, index.name())
        .filter(held -> IndexRules.INSTANCE.same(held, index))
        .isEmpty()) {
      throw Refusal.precondition(
          "index %s is not there as declared: its build failed or was cancelled; plan again",
          name(index.name()));
    }
  }

  /** The index once no build of it runs. A build outlives the call that began it. */
  private Optional<YdbIndex> built(SchemePath table, String name) {
    for (int look = 0; ; look++) {
      Optional<YdbIndex> index = Tables.index(Procedure.present(scheme.table(table)).table(), name);
      if (index.filter(IndexRules::building).isEmpty()) {
        return index;
      }
      if (!scheme.connection().pauseAfter(look)) {
        throw Refusal.unavailable("the wait for index %s was cancelled", Reason.name(name));
      }
    }
  }
}
