package ptahydb.database.execute;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import ptahydb.database.connection.Connection;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.Tasks;
import ptahydb.database.connection.WriteKind;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.engine.table.ColumnCopy;
import ptahydb.engine.table.RebuildPaths;
import ptahydb.engine.table.RebuildRules;
import ptahydb.engine.table.TtlRules;
import ptahydb.generated.RebuildStage;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode;
import tech.ydb.proto.ValueProtos.Value;

/**
 * Copies a table's rows into a new one, and proves the copy. The provider reads each range of keys
 * to size and digest it, and YDB copies the range, so no value is converted outside the server.
 */
final class RowCopy {
  /** An INSERT locks each key, and beyond 10,000 locks a shard would lock itself whole. */
  private static final int BATCHES_IN_FLIGHT = 8;

  private static final int ROWS_PER_BATCH = 1_000;

  /** About half a minute, in which a shard that is splitting comes back. */
  private static final int ATTEMPTS = 32;

  private final Scheme scheme;
  private final RebuildPaths paths;
  private final RebuildStage stage;
  private final List<ColumnCopy> copies;
  private final RowDigest read = new RowDigest();
  private final RowDigest converted = new RowDigest();

  RowCopy(Scheme scheme, RebuildPaths paths, RebuildStage stage) {
    this.scheme = scheme;
    this.paths = paths;
    this.stage = stage;
    copies = ColumnCopy.of(stage.held(), stage.built());
  }

  void copy() {
    List<String> values =
        Stream.concat(
                RowDigest.columns(stage.held()).stream().map(Yql::name),
                copies.stream().map(ColumnCopy::converted))
            .distinct()
            .toList();
    List<Integer> ofCopies = copies.stream().map(copy -> values.indexOf(copy.converted())).toList();
    var pages = new TablePages(scheme.connection(), paths.table(), stage.held(), values);
    String insert = RebuildRules.copy(paths, stage);
    Deque<Future<Boolean>> running = new ArrayDeque<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      pages.forEach(
          ROWS_PER_BATCH,
          page -> {
            for (List<Value> row : page.rows()) {
              read.add(row.subList(0, stage.held().columns().size()));
              converted.add(ofCopies.stream().map(row::get).toList());
            }
            var range = new KeyRanges(pages.key());
            page.after().ifPresent(range::after);
            range.upTo(page.last());
            Query batch = range.query(insert, "");
            if (running.size() == BATCHES_IN_FLIGHT) {
              Tasks.result(running.remove());
            }
            running.add(Tasks.start(threads, Executors.callable(() -> send(batch), true)));
          });
      running.forEach(Tasks::result);
    }
  }

  /**
   * An INSERT of the same keys cannot apply twice, so a batch in doubt is sent again: it then
   * applies, or meets its own rows. The proof judges the result either way.
   */
  private void send(Query batch) {
    Connection connection = scheme.connection();
    boolean keysRepeat =
        stage.built().key().stream()
            .noneMatch(name -> RowChecks.isNumbered(stage.held(), stage.built(), name));
    boolean inDoubt = false;
    for (int attempt = 0; ; attempt++) {
      WriteOutcome outcome =
          scheme
              .session()
              .guard()
              .write(() -> connection.execute(batch, WriteKind.DATA, Results.discarded()));
      if (inDoubt && outcome.answered(StatusCode.PRECONDITION_FAILED)) {
        return;
      }
      inDoubt |= outcome instanceof WriteOutcome.Unknown;
      boolean again =
          outcome instanceof WriteOutcome.Unknown
              ? keysRepeat
              : outcome.answered(StatusCode.ABORTED);
      if (!again || attempt == ATTEMPTS || !connection.pauseAfter(attempt)) {
        outcome.require();
        return;
      }
    }
  }

  /**
   * Reads both tables again, and refuses unless each holds exactly what was read for the copy.
   *
   * @return the digest of the old table's rows
   */
  String prove() {
    Connection connection = scheme.connection();
    List<String> copied = copies.stream().map(ColumnCopy::column).toList();
    Callable<Boolean> complete =
        () ->
            RowDigest.matches(
                converted.toString(), connection, paths.fresh(), stage.built(), copied);
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<Boolean> ofCopy = Tasks.start(threads, complete);
      List<String> all = RowDigest.columns(stage.held());
      if (!RowDigest.matches(read.toString(), connection, paths.table(), stage.held(), all)) {
        throw written(stage.held());
      }
      if (!Tasks.result(ofCopy)) {
        throw Refusal.precondition("the copy differs from the rows that were read; apply again");
      }
    }
    return read.toString();
  }

  static Refusal written(YdbTable held) {
    return TtlRules.of(held).isEmpty()
        ? Refusal.precondition(
            "it was written to during the copy; stop its writers and apply again")
        : Refusal.precondition(
            "it was written to during the copy, or its TTL deleted rows; stop its writers, or remove the TTL until it is rebuilt, and apply again");
  }
}
