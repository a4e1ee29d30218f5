package ptahydb.sandbox.yql;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import ptahydb.sandbox.table.IndexOptions;
import ptahydb.sandbox.table.LocalIndex;
import ptahydb.sandbox.table.SearchKind;
import tech.ydb.proto.table.YdbTable.GlobalAsyncIndex;
import tech.ydb.proto.table.YdbTable.GlobalIndex;
import tech.ydb.proto.table.YdbTable.GlobalUniqueIndex;
import tech.ydb.proto.table.YdbTable.TableIndex;

/** Reads an index, from its name on. */
record IndexParser(Tokens in) {

  Clause index() {
    String name = in.name();
    if (in.accept("LOCAL USING")) {
      LocalIndex.Kind kind = method(LocalIndex.Kind.values());
      return new Clause.AddLocalIndex(
          LocalIndex.declared(name, kind, in.then("ON", in::names), options()));
    }
    var index = TableIndex.newBuilder().setName(name);
    in.expect("GLOBAL");
    if (in.accept("ASYNC")) {
      index.setGlobalAsyncIndex(GlobalAsyncIndex.getDefaultInstance());
    } else if (in.acceptAny("UNIQUE SYNC", "UNIQUE").isPresent()) {
      index.setGlobalUniqueIndex(GlobalUniqueIndex.getDefaultInstance());
    } else if (in.acceptAny("SYNC USING", "USING").isPresent()) {
      SearchKind kind = method(SearchKind.values());
      columns(index);
      kind.declare(index, options());
      return new Clause.AddIndex(index.build());
    } else {
      in.accept("SYNC");
      index.setGlobalIndex(GlobalIndex.getDefaultInstance());
    }
    columns(index);
    return new Clause.AddIndex(index.build());
  }

  private void columns(TableIndex.Builder index) {
    index.addAllIndexColumns(in.then("ON", in::names));
    in.after("COVER", in::names).ifPresent(index::addAllDataColumns);
  }

  private <K extends Enum<K>> K method(K[] kinds) {
    return Stream.of(kinds)
        .filter(kind -> in.accept(kind.name()))
        .findFirst()
        .orElseThrow(() -> in.unexpected("one of " + List.of(kinds)));
  }

  /** YQL takes a word, a string or a number here, and no expression. */
  private IndexOptions options() {
    Map<String, String> stated = new HashMap<>();
    if (in.accept("WITH (")) {
      do {
        Token name = in.next(Token.Sort.WORD, "a setting");
        if (stated.put(name.text().toLowerCase(Locale.ROOT), in.then("=", in::next).text())
            != null) {
          throw name.error("Duplicated " + name.text());
        }
      } while (in.accept(","));
      in.expect(")");
    }
    return new IndexOptions(stated);
  }
}
