package ptahydb.database.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.engine.table.RebuildMarks;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.generated.RebuildMark;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.wire.ydb.scheme.Entry;
import ptahydb.wire.ydb.table.AlterTableRequest;

/** The tables of rebuilds, known by their marks, and the rules for dropping one. */
record Leftovers(Scheme scheme) {
  /** The mark that a rebuild of the table now at this path starts with. */
  RebuildMark newMark(RebuildPaths paths) {
    return new RebuildMark(
        paths.table().name(),
        paths.fresh().name(),
        paths.retired().name(),
        origin(paths.table()),
        Optional.empty());
  }

  /** A rename counts as a creation, since it gives the table a new path. */
  private String origin(SchemePath table) {
    var created = scheme.entry(table).getCreatedAt();
    return created.getPlanStep() + ":" + created.getTxId();
  }

  Optional<RebuildMark> markOf(SchemePath path) {
    return scheme
        .directories()
        .occupant(path)
        .filter(entry -> entry.getType() == Entry.Type.TABLE)
        .flatMap(_ -> RebuildMarks.of(Procedure.present(scheme.table(path)).table()));
  }

  /** The mark of a scratch table. Any other table at the path is not a rebuild's to touch. */
  Optional<RebuildMark> scratch(SchemePath path) {
    return markOf(path).filter(mark -> RebuildMarks.isScratch(mark, path));
  }

  /** An empty value removes the attribute. */
  WriteOutcome mark(SchemePath table, Optional<RebuildMark> mark) {
    return scheme
        .connection()
        .alterTable(
            AlterTableRequest.newBuilder()
                .setPath(scheme.absolute(table))
                .putAlterAttributes(
                    RebuildMarks.ATTRIBUTE, mark.map(RebuildMarks::write).orElse(""))
                .build());
  }

  /** Refuses unless each scratch table that exists provably holds no row of its own. */
  void requireDisposable(RebuildPaths paths) {
    for (SchemePath path : List.of(paths.fresh(), paths.retired())) {
      scratch(path).ifPresent(mark -> requireDisposable(paths, path, mark));
    }
  }

  private void requireDisposable(RebuildPaths paths, SchemePath path, RebuildMark mark) {
    if (mark.copied().isEmpty() && mark.origin().equals(origin(paths.table()))) {
      // It was only ever filled from the table, which has stayed in its place since.
      return;
    }
    Optional<RebuildMark> ofItsCopy =
        Optional.of(RebuildMark.SHAPE.edit(mark).clear(RebuildMark.COPIED).build());
    if (mark.copied().isEmpty() || !markOf(paths.table()).equals(ofItsCopy)) {
      throw Refusal.precondition(
          "tables were moved or replaced since a rebuild left %s; take the rows that you need from it, and drop it",
          path);
    }
    YdbTable old = Procedure.present(scheme.table(path)).table();
    if (!RowDigest.matches(
        mark.copied().get(), scheme.connection(), path, old, RowDigest.columns(old))) {
      throw Refusal.precondition(
          "the old table was written to between the proof of its copy and the swap, so both are kept; move those writes over, and drop %s",
          path);
    }
  }

  /** The drops of the scratch tables, for after {@link #requireDisposable}. */
  List<Supplier<WriteOutcome>> drops(RebuildPaths paths) {
    return Stream.of(paths.fresh(), paths.retired())
        .filter(path -> scratch(path).isPresent())
        .<Supplier<WriteOutcome>>map(path -> () -> scheme.drop(path))
        .toList();
  }

  /** The mark goes last, since it is what makes the next plan settle the rest. */
  List<Supplier<WriteOutcome>> settlement(RebuildPaths paths) {
    List<Supplier<WriteOutcome>> writes = new ArrayList<>(drops(paths));
    writes.add(() -> mark(paths.table(), Optional.empty()));
    return writes;
  }

  /** Makes writes, so that a refusal does not show that nothing was sent. */
  void settle(RebuildPaths paths) {
    requireDisposable(paths);
    settlement(paths).forEach(scheme::write);
  }

  /** The rebuild that stopped between its two renames and so left a path free, if one did. */
  Optional<RebuildPaths> halfSwapped(SchemePath table) {
    String prefix = RebuildPaths.RETIRED_PREFIX + table.name();
    return List.copyOf(
            scheme
                .directories()
                .entries(table.directory())
                .subMap(prefix, prefix + Character.MAX_VALUE)
                .keySet())
        .stream()
        .map(name -> new SchemePath(table.directory(), name))
        .flatMap(path ->
            scratch(path)
                .filter(mark -> mark.copied().isPresent())
                .map(mark -> RebuildPaths.of(path, mark))
                .stream())
        .filter(paths -> paths.table().equals(table) && scratch(paths.fresh()).isPresent())
        .findFirst();
  }

  static Reason whereabouts(RebuildPaths paths) {
    return Reason.of("no row is lost, and each is in %s or in %s", paths.table(), paths.retired());
  }
}
