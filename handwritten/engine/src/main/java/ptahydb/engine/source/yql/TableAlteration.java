package ptahydb.engine.source.yql;

import static ptahydb.kernel.Reason.term;

import java.util.List;
import java.util.function.Predicate;
import ptahydb.engine.statement.TableElement;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Declaration.Entry;
import ptahydb.kernel.yql.Cursor;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;

/** Reads the actions of an ALTER TABLE that add to a table of the load, or set something of it. */
record TableAlteration(Cursor in, TableDraft table) {

  /** Reads one action. A changefeed is no part of the draft, so the caller reads that. */
  void action() {
    if (in.accept("ADD")) {
      add();
    } else if (in.accept("SET")) {
      table.set(Settings.afterSet(in, TableSettings::altered));
    } else if (in.accept("ALTER", "COLUMN")) {
      table.column(altered("column", name -> table.column(name).isPresent())).orElseThrow().set(in);
    } else if (in.accept("ALTER", "FAMILY")) {
      String family = altered("family", table::hasFamily);
      List<Entry> settings = Settings.afterSet(in, Settings::entry);
      Refusal.checking(Subject.table(table.path()), () -> table.setFamily(family, settings));
    } else if (in.accept("ALTER", "INDEX")) {
      table.setIndex(
          altered("global index", table::hasCommonIndex), Settings.afterSet(in, Settings::entry));
    } else {
      throw takesAway();
    }
  }

  private void add() {
    if (in.accept("COLUMN")) {
      table.add(ColumnDraft.read(in));
    } else if (TableElement.at(in) == TableElement.KEY) {
      throw YqlFault.unsupported(in.peek(), "YDB takes a PRIMARY KEY only in CREATE TABLE");
    } else {
      Refusal.checking(Subject.table(table.path()), new TableReader(in, table)::element);
    }
  }

  /** Reads {@code name SET}. */
  private String altered(String noun, Predicate<String> declared) {
    Token start = in.peek();
    String name = in.name();
    if (!declared.test(name)) {
      throw YqlFault.undeclared(
          start,
          "no statement before this gives table %s a %s %s",
          table.path(),
          term(noun),
          Reason.name(name));
    }
    if (!in.accept("SET")) {
      throw takesAway();
    }
    return name;
  }

  private YqlFault takesAway() {
    return YqlFault.unsupported(
        in.peek(),
        "in a schema, ALTER TABLE only adds and sets; to drop, reset or rename, change what declares it");
  }
}
