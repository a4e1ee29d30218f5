package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import ptahydb.database.rows.RowPages;
import ptahydb.database.rows.RowSource;
import ptahydb.database.session.Session;
import ptahydb.database.session.Sessions;
import ptahydb.engine.rows.RowStatement;
import ptahydb.engine.table.DeclaredTypes;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.type.Stored;
import ptahydb.plugin.wire.DataValues;
import ptahydb.wire.DataValue;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadRowsRequest;
import ptahydb.wire.RenderRefusal;
import ptahydb.wire.RenderResult;
import ptahydb.wire.RenderRowWritesRequest;
import ptahydb.wire.Row;
import ptahydb.wire.RowColumn;
import ptahydb.wire.RowPage;
import ptahydb.wire.RowWrite;
import ptahydb.wire.TypeRowsRequest;
import ptahydb.wire.TypedRows;

/** TypeRows, ReadRows and RenderRowWrites: the rows that a schema declares. */
public record RowRpcs(Sessions sessions) {
  /** A DyNumber with more zeros than this around its digits is written with an exponent. */
  private static final int PLAIN_SCALE = 38;

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getTypeRowsMethod(), RowRpcs::type);
    routes.add(ProviderGrpc.getReadRowsMethod(), this::read);
    routes.add(ProviderGrpc.getRenderRowWritesMethod(), RowRpcs::render);
  }

  private static TypedRows type(TypeRowsRequest request) {
    Engines.require(request.getEngine());
    SchemePath table = Requests.table(request.getTable());
    var target = new Capabilities(request.getCapabilitiesMap());
    Map<String, String> live = new HashMap<>();
    request.getLiveTable().getColumnsList().forEach(it -> live.put(it.getName(), it.getType()));
    var reply = TypedRows.newBuilder();
    List<Optional<ColumnType>> types = new ArrayList<>();
    for (RowColumn column : request.getColumnsList()) {
      Optional<ColumnType> type =
          Refusal.concerning(
              Reason.of("table %s, column %s", table, name(column.getName())),
              () ->
                  Optional.ofNullable(live.get(column.getName()))
                      .map(RowRpcs::heldType)
                      .or(() ->
                          Optional.of(column.getDeclaredType())
                              .filter(declared -> !declared.isBlank())
                              .map(declared -> DeclaredTypes.resolve(declared, target).type())));
      types.add(type);
      reply.addColumns(DataValues.column(column.getName(), type));
    }
    return Refusal.concerning(
        Subject.table(table),
        () ->
            reply
                .addAllDeclared(canonical(request, false, types))
                .addAllLive(canonical(request, true, types))
                .build());
  }

  private static ColumnType heldType(String spelling) {
    return DeclaredTypes.serialKind(spelling)
        .map(ColumnType::of)
        .orElseGet(() -> ColumnType.parse(spelling));
  }

  private static List<Row> canonical(
      TypeRowsRequest request, boolean live, List<Optional<ColumnType>> types) {
    List<Row> rows = new ArrayList<>();
    for (Row row : live ? request.getLiveList() : request.getDeclaredList()) {
      Requests.require(row.getValuesCount() == types.size(), "one value for each column");
      var typed = row.toBuilder();
      for (int i = 0; i < types.size(); i++) {
        DataValue value = row.getValues(i);
        // A NaN that the table holds is only unequal to what is declared, which can replace it.
        boolean kept =
            value.hasNull()
                || value.getValueCase() == DataValue.ValueCase.VALUE_NOT_SET
                || (live && !Double.isFinite(value.getDoubleValue()));
        try {
          if (!kept && types.get(i).isPresent()) {
            typed.setValues(i, canonical(DataValues.literal(types.get(i).get(), value)));
          }
        } catch (Refusal refusal) {
          throw refusal.about(
              "%s row %s, column %s",
              term(live ? "live" : "declared"),
              number(rows.size() + 1L),
              name(request.getColumns(i).getName()));
        }
      }
      rows.add(typed.build());
    }
    return rows;
  }

  /** YDB reads the DyNumber 1.50 back as .15e1, and the two must pair. */
  private static DataValue canonical(Literal literal) {
    if (literal.type().kind() != ColumnType.Kind.DY_NUMBER) {
      return DataValues.of(literal.type(), literal.stored());
    }
    BigDecimal number = new BigDecimal(literal.text()).stripTrailingZeros();
    return DataValue.newBuilder()
        .setStringValue(
            Math.abs(number.scale()) <= PLAIN_SCALE ? number.toPlainString() : number.toString())
        .build();
  }

  private RowPage read(ReadRowsRequest request) {
    List<String> columns = request.getColumnsList();
    SchemePath path = Requests.table(request.getTable());
    Requests.requireBound(request.getMaxRows(), Requests.MAX_ROWS);
    requireKeyed(columns, request.getKeyColumnsList(), true);
    Session session = sessions.get(request.getSessionId());
    var reply = RowPage.newBuilder().setTable(request.getTable());
    // A table that goes between two pages must not pass for one that never was.
    Optional<RowSource> found =
        request.getPageToken().isEmpty()
            ? RowSource.find(session, path)
            : Optional.of(RowSource.existing(session, path));
    if (found.isEmpty()) {
      return reply.setComplete(true).build();
    }
    List<ColumnType> types = columns.stream().map(found.get()::type).toList();
    for (int i = 0; i < columns.size(); i++) {
      reply.addColumns(DataValues.column(columns.get(i), Optional.of(types.get(i))));
    }
    RowPages.Page<Row> page =
        RowPages.of(session, found.get(), columns, request.getKeyColumnsList())
            .read(
                request.getTransactionId(),
                request.getPageToken(),
                request.getMaxRows(),
                cells -> row(path, columns, types, cells));
    return reply
        .setExists(true)
        .addAllRows(page.rows())
        .setNextPageToken(page.token())
        .setComplete(page.token().isEmpty())
        .build();
  }

  private static Row row(
      SchemePath table,
      List<String> columns,
      List<ColumnType> types,
      List<Optional<Stored>> cells) {
    var row = Row.newBuilder();
    for (int i = 0; i < cells.size(); i++) {
      ColumnType type = types.get(i);
      try {
        row.addValues(cells.get(i).map(cell -> DataValues.of(type, cell)).orElse(DataValues.NULL));
      } catch (Refusal refusal) {
        throw refusal.about("column %s of table %s", name(columns.get(i)), table);
      }
    }
    return row.build();
  }

  private static RenderResult render(RenderRowWritesRequest request) {
    Engines.require(request.getEngine());
    var reply = RenderResult.newBuilder().setComplete(true);
    for (RowWrite write : request.getWritesList()) {
      SchemePath table = Requests.table(write.getTable());
      Function<RowStatement, String> spelling = spelling(write);
      try {
        table.validate();
        var row = new RowStatement(table, values(write), Set.copyOf(write.getKeyColumnsList()));
        reply.addUnitsBuilder().setChangeId(write.getChangeId()).setSql(spelling.apply(row));
      } catch (Refusal refusal) {
        return RenderResult.newBuilder()
            .setRefusal(
                RenderRefusal.newBuilder()
                    .setChangeId(write.getChangeId())
                    .setReason(RenderRefusal.Reason.UNSUPPORTED_VALUE)
                    .setMessage(
                        refusal
                            .about("write %s to table %s", name(write.getChangeId()), table)
                            .reason()
                            .line()))
            .build();
      }
    }
    return reply.build();
  }

  private static Function<RowStatement, String> spelling(RowWrite write) {
    requireKeyed(
        write.getColumnsList(), write.getKeyColumnsList(), write.getMode() != RowWrite.Mode.INSERT);
    Requests.require(
        write.getValuesCount() == write.getColumnsCount(), "one value for each column");
    Requests.require(
        write.getMode() != RowWrite.Mode.UPDATE_BY_KEY
            || write.getColumnsCount() > write.getKeyColumnsCount(),
        "a column outside the key to update");
    return switch (write.getMode()) {
      case INSERT -> RowStatement::insert;
      case UPSERT -> RowStatement::upsert;
      case UPDATE_BY_KEY -> RowStatement::update;
      case DELETE_BY_KEY -> RowStatement::delete;
      case MODE_UNSPECIFIED, UNRECOGNIZED -> throw Refusal.invalid("a write needs a known mode");
    };
  }

  private static SortedMap<String, Optional<Literal>> values(RowWrite write) {
    SortedMap<String, Optional<Literal>> values = new TreeMap<>();
    for (int i = 0; i < write.getColumnsCount(); i++) {
      String column = write.getColumns(i);
      DataValue value = write.getValues(i);
      Refusal.checking(
          Reason.of("column %s", name(column)),
          () -> {
            if (!write.containsColumnTypes(column)) {
              throw Refusal.invalid("it has no type, and YQL types every literal");
            }
            ColumnType type = heldType(write.getColumnTypesOrThrow(column));
            values.put(
                column,
                value.hasNull() ? Optional.empty() : Optional.of(DataValues.literal(type, value)));
          });
    }
    return values;
  }

  private static void requireKeyed(List<String> columns, List<String> key, boolean needsKey) {
    Requests.require(
        !columns.isEmpty() && Set.copyOf(columns).size() == columns.size(), "distinct columns");
    Requests.require(
        columns.containsAll(key) && !(needsKey && key.isEmpty()), "a key among its columns");
  }
}
