package ptahydb.database.execute;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteKind;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.describe.Descriptions;
import ptahydb.database.describe.HeldTable;
import ptahydb.engine.table.RebuildRules;
import ptahydb.engine.table.Tables;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.Stage;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Operation;
import ptahydb.wire.ydb.scheme.Entry;
import tech.ydb.proto.scheme.SchemeOperationProtos.ModifyPermissionsRequest;

/** The copy and the renames of a rebuild, each of which first checks both of its tables. */
record RebuildProcedure(Scheme scheme) implements Procedure<RebuildStage> {
  @Override
  public Runnable prepare(Operation<RebuildStage> operation) {
    RebuildStage stage = operation.change().after().orElseThrow();
    SchemePath table = operation.subject().path();
    SchemePath other = RebuildRules.other(operation.subject(), stage);
    return switch (stage.stage()) {
      case COPY -> {
        require(table, stage.held());
        require(other, stage.built());
        refuseWiderAccess(entry(table), entry(other));
        yield () -> require(table, stage.held());
      }
      case RETIRE -> move(table, other, stage.held());
      case PROMOTE -> move(other, table, stage.built());
    };
  }

  private Runnable move(SchemePath from, SchemePath to, YdbTable moved) {
    require(from, moved);
    Refusal.checking(to, () -> scheme.requireFree(to));
    return () -> {
      require(to, moved);
      scheme.confirmGone(from);
    };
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

  /** YDB does not describe that a table inherits no permissions; only their absence shows it. */
  private static void refuseWiderAccess(Entry old, Entry fresh) {
    var inherited = new HashSet<>(Descriptions.grants(fresh.getEffectivePermissionsList()));
    Descriptions.grants(fresh.getPermissionsList()).forEach(inherited::remove);
    if (!Set.copyOf(Descriptions.grants(old.getEffectivePermissionsList()))
        .containsAll(inherited)) {
      throw Refusal.precondition(
          "the new table would inherit permissions that the old one shuts out; rebuild it by hand");
    }
  }

  private Entry entry(SchemePath path) {
    return scheme.connection().describePath(scheme.absolute(path)).orElseThrow(Procedure::stale);
  }

  @Override
  public List<Supplier<WriteOutcome>> writes(Operation<RebuildStage> operation) {
    RebuildStage stage = operation.change().after().orElseThrow();
    String statement = operation.statements().getFirst();
    if (stage.stage() != Stage.COPY) {
      return List.of(() -> scheme.connection().execute(statement));
    }
    var grants =
        ModifyPermissionsRequest.newBuilder()
            .setPath(scheme.absolute(RebuildRules.other(operation.subject(), stage)));
    entry(operation.subject().path())
        .getPermissionsList()
        .forEach(held ->
            grants
                .addActionsBuilder()
                .getGrantBuilder()
                .setSubject(held.getSubject())
                .addAllPermissionNames(held.getPermissionNamesList()));
    Supplier<WriteOutcome> copy = () -> scheme.connection().execute(statement, WriteKind.DATA);
    return grants.getActionsCount() == 0
        ? List.of(copy)
        : List.of(copy, () -> scheme.connection().modifyPermissions(grants.build()));
  }
}
