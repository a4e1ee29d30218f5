package ptahydb.sandbox.query;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.IssueCode;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import ptahydb.sandbox.table.Index;
import ptahydb.sandbox.table.RowStore;
import ptahydb.sandbox.table.Table;
import ptahydb.sandbox.table.Transaction;
import ptahydb.sandbox.yql.Select;

/** The tables as one query's transaction sees them. */
record Tables(SchemeTree tree, Transaction transaction) {

  static Table find(SchemeTree tree, SchemePath path) {
    return tree.find(path, Table.class)
        .orElseThrow(() ->
            new Failure(
                IssueCode.MISSING_OBJECT,
                "Cannot find table 'db.["
                    + path
                    + "]' because it does not exist or you do not have access permissions."));
  }

  Table use(SchemePath path) {
    Table table = find(tree, path);
    transaction.use(table);
    return table;
  }

  H2Table.Relation read(Select.Stored source) {
    return new PrincipalViews(tree)
        .find(source.table())
        .or(() -> new WorkloadViews(tree).find(source.table()))
        .orElseGet(() -> stored(source));
  }

  private H2Table.Relation stored(Select.Stored source) {
    Table table = use(source.table());
    RowStore rows = source.index().isEmpty() ? table.rows() : index(table, source.index()).rows();
    return new H2Table.Relation(
        Table.types(table.columns()),
        rows.key(),
        (range, descending) -> transaction.read(rows, range, descending));
  }

  /** A vector index serves only the nearest rows by its own metric. Here it misses none. */
  void checkSearch(Select select) {
    for (Select.Source source : select.sources()) {
      if (source.origin() instanceof Select.Stored(SchemePath path, String name)
          && !name.isEmpty()) {
        Index index = index(find(tree, path), name);
        if (index.searches()) {
          Knn.requireNearest(select, index);
        }
      }
    }
  }

  private Index index(Table table, String name) {
    Index index =
        table
            .index(name)
            .orElseThrow(() ->
                new Failure(
                    IssueCode.MISSING_OBJECT,
                    "Required global index not found, index name: " + name));
    Failure.refuseIf(
        index.declaration().hasGlobalAsyncIndex()
            && transaction.mode() != Transaction.Mode.STALE_READ_ONLY,
        PRECONDITION_FAILED,
        "An asynchronous index can be read only in a stale read-only transaction");
    return index;
  }
}
