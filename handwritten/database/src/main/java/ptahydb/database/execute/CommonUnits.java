package ptahydb.database.execute;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.engine.script.MigrationUnits;
import ptahydb.engine.source.yql.CommentStatement;
import ptahydb.engine.source.yql.LoneStatement;
import ptahydb.engine.source.yql.ViewStatement;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.wire.ydb.scheme.Entry;

/** Views and comments, for which the host takes only text. They are checked as operations are. */
record CommonUnits(Scheme scheme, OperationRunner runner) {

  /** Past any unit that a message of the host can hold. */
  private static final int MAX_BYTES = 256 << 20;

  /**
   * Prepares a query that holds a COMMENT ON. Beside other statements, it runs as the queries that
   * a migration is cut into.
   */
  Supplier<WriteOutcome> commented(
      String yql, Function<String, Supplier<WriteOutcome>> prepareOther) {
    try {
      List<Supplier<WriteOutcome>> writes =
          MigrationUnits.of(yql, MAX_BYTES).stream()
              .map(MigrationUnits.Unit::yql)
              .map(query ->
                  CommentStatement.isIn(query) ? comment(query) : prepareOther.apply(query))
              .toList();
      return () ->
          OperationRunner.confirmed(
              writes.getFirst().get(),
              () -> writes.stream().skip(1).forEach(write -> write.get().require()));
    } catch (YqlFault fault) {
      throw fault.refusal();
    }
  }

  private Supplier<WriteOutcome> comment(String query) {
    CommentStatement statement =
        LoneStatement.in(query)
            .flatMap(CommentStatement::of)
            .orElseThrow(() ->
                Refusal.invalid(
                    "a COMMENT ON must stand outside any block or action, and after any TablePathPrefix"));
    return new CommentUnit(scheme, statement.in(scheme.session().root()))::run;
  }

  /** The write of a scheme statement, with checks around it if it is one on a view or on access. */
  Supplier<WriteOutcome> checked(String yql, Supplier<WriteOutcome> write) {
    Optional<ViewStatement> found = ViewStatement.in(yql, scheme.session().root());
    if (found.isEmpty()) {
      Optional<AccessUnit> access = AccessUnit.of(scheme, yql);
      access.ifPresentOrElse(unit -> unit.preflight(runner.coming), runner.coming::addUnknown);
      return access.<Supplier<WriteOutcome>>map(unit -> () -> unit.run(write)).orElse(write);
    }
    SchemePath path = found.get().path();
    if (!found.get().creates()) {
      runner.expectFree(path);
      return () -> OperationRunner.confirmed(write.get(), () -> scheme.confirmGone(path));
    }
    Refusal.checking(
        Reason.of("create %s", Subject.view(path)), () -> scheme.refuseNestedDatabase(path));
    runner.coming.add(path);
    Supplier<WriteOutcome> creation =
        () -> {
          runner.awaitReplicas(yql);
          return write.get();
        };
    return () ->
        OperationRunner.confirmed(
            creation.get(),
            () -> {
              if (scheme
                  .directories()
                  .occupant(path)
                  .filter(entry -> entry.getType() == Entry.Type.VIEW)
                  .isEmpty()) {
                throw Refusal.precondition("no view is at %s", path);
              }
            });
  }
}
