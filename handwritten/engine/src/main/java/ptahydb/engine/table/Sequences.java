package ptahydb.engine.table;

import static ptahydb.kernel.Reason.term;

import java.util.Optional;
import ptahydb.generated.Capability;
import ptahydb.generated.SerialSequence;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.ScalarType;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.type.ColumnType.Kind;
import ptahydb.kernel.yql.Yql;

/** The start and the increment of a Serial column. */
public final class Sequences {
  /** A sequence is named by this and its column, below its table. */
  public static final String NAME_PREFIX = "_serial_column_";

  private static final ScalarType.Count POSITIVE = new ScalarType.Count(1, Long.MAX_VALUE);

  private Sequences() {}

  public static SerialSequence of(long start, long increment, Optional<Long> restart) {
    return new SerialSequence(start, increment, Optional.empty(), restart);
  }

  static SerialSequence declared(TableDeclaration.Identity identity) {
    return of(
        positive("identity_start", identity.start()),
        positive("identity_increment", identity.increment()),
        Optional.empty());
  }

  private static long positive(String key, String written) {
    return written.isBlank()
        ? 1
        : Refusal.concerning(term(key), () -> POSITIVE.read(Declaration.text(written)));
  }

  /** Whether the column is a Serial that does not count 1, 2, 3. */
  public static boolean tuned(TableColumn column) {
    return column.sequence().filter(s -> s.start() != 1 || s.increment() != 1).isPresent();
  }

  /** The column with the database that its statement names the sequence by; empty for none. */
  public static TableColumn in(String database, TableColumn column) {
    return column
        .sequence()
        .map(s ->
            new SerialSequence(
                s.start(),
                s.increment(),
                Optional.of(database).filter(d -> !d.isEmpty()),
                s.restart()))
        .map(sequence -> TableColumn.SHAPE.edit(column).set(TableColumn.SEQUENCE, sequence).build())
        .orElse(column);
  }

  public static YdbTable in(String database, YdbTable table) {
    return Tables.with(
        table, YdbTable.COLUMNS, table.columns().stream().map(c -> in(database, c)).toList());
  }

  /** Refuses to set a sequence where that would harm the column. */
  static void check(TableColumn column, Capabilities target) {
    target.require(Capability.SERIAL_SEQUENCE_OPTIONS, Reason.of("a start or an increment"));
    if (column.type().kind() != Kind.INT64 && !target.has(Capability.SERIAL_SEQUENCE_KEEPS_RANGE)) {
      throw Refusal.unsupported(
          "setting the sequence of a %s needs capability %s: YDB lets it run past the column's range, into negative numbers; declare a BigSerial",
          term(ColumnRules.spelling(column)), Capability.SERIAL_SEQUENCE_KEEPS_RANGE);
    }
  }

  /** The statement, if the plan knows its database. START alone leaves the next value as it is. */
  static Optional<String> alter(SchemePath table, TableColumn column, boolean isNew) {
    SerialSequence sequence = column.sequence().orElseThrow();
    return sequence
        .database()
        .map(database ->
            "ALTER SEQUENCE "
                + Yql.name(table.absolute(database) + "/" + NAME_PREFIX + column.name())
                + " START WITH "
                + sequence.start()
                + " INCREMENT BY "
                + sequence.increment()
                + (isNew && sequence.start() != 1 ? " RESTART WITH " + sequence.start() : ""));
  }
}
