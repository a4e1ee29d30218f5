package ptahydb.engine.source.yql;

import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.engine.table.Sequences;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.type.LiteralReader;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Reads an ALTER SEQUENCE into the Serial column that the load has declared. */
final class SequenceReader {
  private SequenceReader() {}

  /** Gives the table that it changed. */
  static TableDraft read(Cursor in, String database, Map<SchemePath, TableDraft> tables) {
    Token token = in.peek();
    SchemePath sequence = SchemePath.of(Paths.bounded(in.name()));
    Optional<TableDraft> table =
        candidates(sequence.directory(), database)
            .flatMap(path -> Stream.ofNullable(tables.get(path)))
            .findFirst();
    table
        .filter(_ -> sequence.name().startsWith(Sequences.NAME_PREFIX))
        .flatMap(found -> found.column(sequence.name().substring(Sequences.NAME_PREFIX.length())))
        .filter(ColumnDraft::isSerial)
        .orElseThrow(() ->
            YqlFault.undeclared(
                token,
                "ALTER SEQUENCE changes %s, which is the sequence of no Serial before it",
                sequence))
        .tune(before -> options(in, before));
    return table.orElseThrow();
  }

  /** YDB takes only an absolute path; with no database named, any start of it may be one. */
  private static Stream<SchemePath> candidates(String table, String database) {
    return IntStream.range(0, table.length())
        .filter(i ->
            table.charAt(i) == '/'
                && (database.isEmpty()
                    ? i > 0 && table.startsWith("/")
                    : table.substring(0, i).equals(database)))
        .mapToObj(i -> SchemePath.of(table.substring(i + 1)));
  }

  private static TableDeclaration.Identity options(Cursor in, TableDeclaration.Identity before) {
    String start = before.start();
    String increment = before.increment();
    Optional<String> restart = Optional.empty();
    do {
      if (in.accept("START")) {
        start = count(in, "WITH");
      } else if (in.accept("INCREMENT")) {
        increment = count(in, "BY");
      } else if (in.accept("RESTART")) {
        restart =
            in.sees("WITH") || in.peek().kind() == Token.Kind.NUMBER
                ? Optional.of(count(in, "WITH"))
                : restart;
      } else {
        throw in.expected("START, INCREMENT or RESTART");
      }
    } while (!in.atEnd());
    if (restart.isPresent() && !restart.get().equals(start.isEmpty() ? "1" : start)) {
      throw Refusal.unsupported(
          "a schema restarts a sequence only at its START; any other position is data");
    }
    return new TableDeclaration.Identity(start, increment);
  }

  private static String count(Cursor in, String optionalWord) {
    in.accept(optionalWord);
    if (in.peek().kind() != Token.Kind.NUMBER) {
      throw in.expected("a whole number of at least 1");
    }
    return LiteralReader.next(in).text();
  }
}
