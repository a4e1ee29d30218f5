package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.name;

import java.util.List;
import ptahydb.engine.statement.TableElement;
import ptahydb.engine.table.IndexKinds;
import ptahydb.engine.table.TableDeclaration.Index;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Reads the parts of a table, for a CREATE TABLE and for an ALTER TABLE that adds one. */
final class TableReader {
  private final Cursor in;
  private final TableDraft table;
  private List<String> key = List.of();

  TableReader(Cursor in, TableDraft table) {
    this.in = in;
    this.table = table;
  }

  /** Reads a CREATE TABLE from its opening parenthesis on. */
  void definition() {
    List<Entry> settings =
        Refusal.concerning(
            Subject.table(table.path()),
            () -> {
              in.eachInParentheses(this::element);
              table.setKey(in.peek(), key);
              return TableSettings.read(in);
            });
    if (in.sees("AS")) {
      throw YqlFault.unsupported(in.peek(), "CREATE TABLE ... AS has no place in a schema");
    }
    table.set(settings);
  }

  void element() {
    Token first = in.peek();
    switch (TableElement.at(in)) {
      case KEY -> {
        in.expect("PRIMARY", "KEY");
        if (!key.isEmpty()) {
          throw YqlFault.invalid(in.peek(), "the table declares its primary key twice");
        }
        key = in.list(in::name);
      }
      case INDEX -> {
        in.take();
        index();
      }
      case FAMILY -> {
        in.take();
        table.addFamily(in.peek(), in.name(), Settings.list(in));
      }
      case CHANGEFEED ->
          throw YqlFault.unsupported(
              first, "declare a changefeed with ALTER TABLE ... ADD CHANGEFEED");
      case CONSTRAINT ->
          throw YqlFault.unsupported(
              first,
              "YDB has no %s clause: only PRIMARY KEY (...) and GLOBAL UNIQUE indexes",
              first);
      case COLUMN -> table.add(ColumnDraft.read(in));
    }
  }

  private void index() {
    Token start = in.peek();
    String name = in.name();
    boolean local = in.accept("LOCAL");
    if (!local) {
      in.expect("GLOBAL");
    }
    boolean unique = in.accept("UNIQUE");
    boolean async = !in.accept("SYNC") && in.accept("ASYNC");
    String type = async ? "async" : "sync";
    if (local || in.sees("USING")) {
      in.expect("USING");
      Token method = in.peek();
      type = in.name();
      if (unique
          || async
          || IndexKinds.special(type).filter(kind -> IndexKinds.isLocal(kind) == local).isEmpty()) {
        throw YqlFault.unsupported(
            method, "index %s: YDB has no such index of the method %s", name(name), method);
      }
    }
    if (unique && async) {
      throw YqlFault.invalid(in.peek(), "index %s: a UNIQUE index cannot be ASYNC", name(name));
    }
    in.expect("ON");
    List<String> on = in.list(in::name);
    List<String> cover = in.accept("COVER") ? in.list(in::name) : List.of();
    table.add(start, new Index(name, type, unique, on, cover), Settings.with(in));
  }
}
