package ptahydb.database.store;

import static ptahydb.kernel.Reason.number;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Function;
import ptahydb.database.connection.Query;
import ptahydb.database.connection.QueryTransaction;
import ptahydb.database.connection.Results;
import ptahydb.database.connection.Tasks;
import ptahydb.database.connection.WriteOutcome;
import ptahydb.database.inspect.Directories;
import ptahydb.database.lock.Guard;
import ptahydb.database.session.Session;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.model.StoreLayout.Column;
import ptahydb.kernel.model.StoreLayout.Holds;
import tech.ydb.proto.ValueProtos.Value;

/**
 * One store at one path, for one call. Its table is checked before every use. A read that fails
 * throws; a write never does, and says what is known.
 */
public final class RecordStore<M extends Message> {
  private final Session session;
  private final RecordKind<M> kind;
  private final SchemePath path;
  private final String transactionId;

  /** An empty transaction id leaves each call to a transaction of its own. */
  public RecordStore(
      Session session, RecordKind<M> kind, String schema, String table, String transactionId) {
    if (table.isBlank()) {
      throw Refusal.invalid("the request names no table");
    }
    this.session = session;
    this.kind = kind;
    this.transactionId = transactionId;
    path = new SchemePath(schema.equals("/") ? "" : schema, table);
  }

  /** A store that has one name in every database. */
  public static <M extends Message> RecordStore<M> atRoot(Session session, RecordKind<M> kind) {
    return new RecordStore<>(session, kind, "", kind.store().rootName().orElseThrow(), "");
  }

  /** Creates the table if the path is free, and checks it. */
  public Receipt<M> prepare() {
    return writing(transaction -> Receipt.of(create(transaction), Optional.empty()));
  }

  /** The same as a step of a larger write. It throws only if nothing was sent. */
  public WriteOutcome create() {
    return calling(this::create);
  }

  private WriteOutcome create(Optional<QueryTransaction> transaction) {
    if (find().isPresent()) {
      return new WriteOutcome.Applied();
    }
    if (transaction.isPresent()) {
      throw Refusal.precondition("it does not exist, and YDB creates no table in a transaction");
    }
    var request = StoreTables.creation(kind.store(), absolute(), session.capabilities());
    WriteOutcome created = session.guard().write(() -> session.connection().createTable(request));
    // YDB confirms the creation of a table that exists, and another run may have been faster.
    try {
      if (find().isPresent()) {
        return new WriteOutcome.Applied();
      }
      throw Refusal.precondition("YDB confirmed its creation and does not describe it");
    } catch (Refusal unread) {
      return created instanceof WriteOutcome.Applied
          ? new WriteOutcome.Unknown(unread.reason(), Optional.empty())
          : created;
    }
  }

  /** The checked table, if it exists. */
  public Optional<StoreTable<M>> open() {
    return calling(_ -> find().map(codec -> new StoreTable<>(absolute(), codec)));
  }

  /** The checked table, which is created if it does not exist. */
  public StoreTable<M> prepared() {
    return open()
        .orElseGet(() -> {
          Optional<Reason> failure = Receipt.of(create(), Optional.empty()).reason();
          return open()
              .orElseThrow(() ->
                  Refusal.precondition(
                      "cannot create table %s: %s",
                      path, failure.orElse(Reason.of("it was dropped at once"))));
        });
  }

  /** Every record in key order, from one snapshot; nothing if the table does not exist. */
  public Optional<List<M>> all(int limit) {
    return calling(transaction ->
        whileChecking((codec, _) -> {
          List<Column> columns =
              codec.layout().columns().stream()
                  .filter(column -> column.holds() != Holds.BODY)
                  .toList();
          Results results = select(queries(codec).all(columns, limit), transaction);
          long count =
              results.set(0).getRowsList().stream()
                  .mapToLong(row -> row.getItems(0).getUint64Value())
                  .findAny()
                  .orElse(-1);
          if (count > limit || results.cut()) {
            throw Refusal.precondition(
                "it holds more than can be read at once, which is %s records and %s bytes",
                number(limit), number(Results.MAX_BYTES));
          }
          List<Value> rows = results.set(1).getRowsList();
          if (rows.size() != count) {
            throw Refusal.unavailable("YDB returned only a part of its rows");
          }
          return rows.stream().map(row -> codec.decode(columns, row.getItemsList())).toList();
        }));
  }

  /** Looks at the row with the key of a record, if the table and the row exist. */
  public <T> Optional<T> lookUp(M key, Function<Row<M>, T> read) {
    return calling(transaction ->
        find()
            .flatMap(codec -> row(codec, select(queries(codec).one(codec.key(key)), transaction)))
            .map(read));
  }

  /** Adds a record under a new key in one round trip, apart from any transaction of the host's. */
  public Receipt<M> append(M record) {
    return writing(_ ->
        existing((codec, checked) -> {
          Query insert = queries(codec).put(true, codec.encode(record, ByteString.EMPTY));
          return Receipt.of(
              session
                  .connection()
                  .inOwnTransaction(own -> {
                    Guard.Ready guarded = session.guard().prepare();
                    checked.run();
                    return guarded.write(() -> own.commitWith(insert));
                  }),
              Optional.empty());
        }));
  }

  /** Reads the row with the key of a record and writes what is decided, as one atomic step. */
  public Receipt<M> change(M key, Function<Optional<Row<M>>, Decision<M>> decide) {
    return writing(transaction ->
        existing((codec, checked) ->
            transaction.isPresent()
                ? change(codec, checked, key, decide, transaction.get(), false)
                : session
                    .connection()
                    .inOwnTransaction(own -> change(codec, checked, key, decide, own, true))));
  }

  private Receipt<M> change(
      RowCodec<M> codec,
      Runnable checked,
      M key,
      Function<Optional<Row<M>>, Decision<M>> decide,
      QueryTransaction transaction,
      boolean commit) {
    RowQueries queries = queries(codec);
    Guard.Ready guarded = session.guard().prepare();
    Results results = Results.kept();
    if (transaction.run(queries.one(codec.key(key)), results)
        instanceof WriteOutcome.Refused failed) {
      return Receipt.refused(failed.reason());
    }
    checked.run();
    Optional<Row<M>> found = row(codec, results);
    Query write;
    switch (decide.apply(found)) {
      case Decision.Conflict<M> _ -> {
        return new Receipt<>(
            Receipt.Outcome.CONFLICT,
            Optional.of(Reason.of("another run changed the record since it was read")),
            found);
      }
      case Decision.Put<M>(M record, ByteString body) ->
          write = queries.put(found.isEmpty(), codec.encode(record, body));
      case Decision.Remove<M> _ -> write = queries.delete(codec.key(key));
    }
    return Receipt.of(
        guarded.write(() ->
            commit ? transaction.commitWith(write) : transaction.run(write, Results.discarded())),
        found);
  }

  private Optional<Row<M>> row(RowCodec<M> codec, Results results) {
    if (results.cut()) {
      throw Refusal.unavailable("YDB returned only a part of the row");
    }
    return results.set(0).getRowsList().stream()
        .findAny()
        .map(row -> new Row<>(codec, row.getItemsList()));
  }

  private Results select(Query query, Optional<QueryTransaction> transaction) {
    if (transaction.isEmpty()) {
      return session.connection().select(query, Reason.of("read its rows"));
    }
    return transaction.get().runOrRefuse(query, Results.kept());
  }

  private Receipt<M> writing(Function<Optional<QueryTransaction>, Receipt<M>> write) {
    try {
      return calling(write);
    } catch (Refusal nothingSent) {
      return Receipt.refused(nothingSent.reason());
    }
  }

  /** A transaction in which a store failed must not commit its other work without the record. */
  private <T> T calling(Function<Optional<QueryTransaction>, T> call) {
    return session
        .transactions()
        .within(
            transactionId,
            transaction -> {
              try {
                return call.apply(transaction);
              } catch (Refusal refusal) {
                transaction.ifPresent(QueryTransaction::rollBack);
                throw refusal.about("table %s", path);
              }
            });
  }

  private <T> T existing(BiFunction<RowCodec<M>, Runnable, T> work) {
    return whileChecking(work).orElseThrow(() -> Refusal.precondition("it does not exist"));
  }

  /**
   * Does work on the table, if it exists. Ptah uses a store a dozen times for each migration, so
   * the work starts on the layout last seen while the table is checked again. It must run its
   * second argument, which waits for that check, before it writes.
   */
  private <T> Optional<T> whileChecking(BiFunction<RowCodec<M>, Runnable, T> work) {
    StoreLayout seen = session.storeLayouts().get(Map.entry(kind.store(), path));
    if (seen == null) {
      return find().map(codec -> work.apply(codec, () -> {}));
    }
    Future<Optional<RowCodec<M>>> check = Tasks.start(this::find);
    var assumed = Optional.of(new RowCodec<>(kind, seen));
    Runnable checked =
        () -> {
          if (!Tasks.result(check).equals(assumed)) {
            throw Refusal.precondition("it changed");
          }
        };
    try {
      T result = work.apply(assumed.get(), checked);
      checked.run();
      return Optional.of(result);
    } catch (Refusal refusal) {
      if (Tasks.result(check).equals(assumed)) {
        throw refusal;
      }
      return Tasks.result(check).map(codec -> work.apply(codec, () -> {}));
    }
  }

  private Optional<RowCodec<M>> find() {
    path.validate();
    if (path.toString().contains("\\")) {
      throw Refusal.invalid("the path of one of Ptah's tables takes no backslash");
    }
    Optional<StoreLayout> layout =
        new Directories(session)
            .table(path)
            .map(described -> StoreTables.layout(kind.store(), described));
    session.storeLayouts().compute(Map.entry(kind.store(), path), (_, _) -> layout.orElse(null));
    return layout.map(found -> new RowCodec<>(kind, found));
  }

  private RowQueries queries(RowCodec<M> codec) {
    return new RowQueries(absolute(), codec.layout());
  }

  private String absolute() {
    return path.absolute(session.root());
  }
}
