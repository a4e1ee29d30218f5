package ptahydb.database.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ptahydb.database.connection.Values;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.model.StoreLayout;
import ptahydb.kernel.model.StoreLayout.Column;
import ptahydb.kernel.source.Declaration;
import ptahydb.kernel.source.Json;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Instants;
import ptahydb.kernel.type.Literal;
import tech.ydb.proto.ValueProtos.Value;

/** Lays a record out in the columns of a layout, and reads it back. No refusal quotes a value. */
record RowCodec<M extends Message>(RecordKind<M> kind, StoreLayout layout) {
  private static final long NANOS_PER_MILLI = 1_000_000;

  /** Go's zero time, which Ptah holds for a moment that a record leaves out. */
  private static final Instant NEVER = Instant.parse("0001-01-01T00:00:00Z");

  private static final Pattern STATE = Pattern.compile("(pending|applied|failed)(?::(up|down))?");

  /** One value for each column. A record with a part that no column holds is refused. */
  List<Value> encode(M record, ByteString body) {
    List<Value> row = layout.columns().stream().map(column -> cell(column, record, body)).toList();
    Message.Builder lost = record.toBuilder();
    layout.columns().stream().flatMap(this::fields).forEach(lost::clearField);
    for (FieldDescriptor field : lost.getAllFields().keySet()) {
      throw Refusal.unsupported(
          "the former built-in engine's layout has no column for the record's %s",
          term(field.getName()));
    }
    return row;
  }

  List<Value> key(M record) {
    return layout.keyColumns().stream()
        .map(column -> cell(column, record, ByteString.EMPTY))
        .toList();
  }

  /** Reads the values of the given columns, which are all of the layout but perhaps the body. */
  M decode(List<Column> columns, List<Value> row) {
    Message.Builder builder = kind.prototype().newBuilderForType();
    try {
      for (int i = 0; i < columns.size(); i++) {
        if (!row.get(i).hasNullFlagValue()) {
          read(columns.get(i), row.get(i), builder);
        }
      }
      @SuppressWarnings("unchecked") // The builder is the prototype's.
      M record = (M) builder.build();
      kind.check().accept(record);
      if (!key(record)
          .equals(
              layout.keyColumns().stream()
                  .map(column -> row.get(columns.indexOf(column)))
                  .toList())) {
        throw Refusal.precondition("it belongs under another key");
      }
      return record;
    } catch (Refusal refusal) {
      throw Refusal.precondition("a stored record cannot be read: %s", refusal.reason());
    }
  }

  private Stream<FieldDescriptor> fields(Column column) {
    return switch (column.holds()) {
      case RECORD -> kind.prototype().getDescriptorForType().getFields().stream();
      case BODY -> Stream.of();
      case TIME -> Stream.of(seconds(column), nanos(column));
      case STATE_AND_DIRECTION -> Stream.of(field(column.field()), direction());
      case FIELD, FIELD_OR_NULL, MILLISECONDS, JSON_LIST, JSON_LIST_OR_NULL, MOMENT ->
          Stream.of(path(column).getFirst());
    };
  }

  private Value cell(Column column, M record, ByteString body) {
    return switch (column.holds()) {
      case RECORD -> bytes(marked(record));
      case BODY -> bytes(body);
      case FIELD -> {
        Object value = record;
        for (FieldDescriptor field : path(column)) {
          value = ((Message) value).getField(field);
        }
        yield plain(column, value);
      }
      case FIELD_OR_NULL -> {
        Object value = record.getField(field(column.field()));
        yield value.equals("") ? Values.nullValue() : plain(column, value);
      }
      case MILLISECONDS ->
          plain(column, (long) record.getField(field(column.field())) / NANOS_PER_MILLI);
      case TIME -> time(column, instant(record, seconds(column), nanos(column)));
      case MOMENT -> {
        FieldDescriptor field = field(column.field());
        List<FieldDescriptor> parts = field.getMessageType().getFields();
        Instant at =
            record.hasField(field)
                ? instant((Message) record.getField(field), parts.getFirst(), parts.getLast())
                : NEVER;
        yield column.nullable() && at.equals(NEVER) ? Values.nullValue() : time(column, at);
      }
      case STATE_AND_DIRECTION -> {
        String state = lowerCase(record, field(column.field()));
        yield plain(
            column, lowerCase(record, direction()).equals("down") ? state + ":down" : state);
      }
      case JSON_LIST, JSON_LIST_OR_NULL -> {
        List<?> items = (List<?>) record.getField(field(column.field()));
        if (items.isEmpty() && column.holds() == StoreLayout.Holds.JSON_LIST_OR_NULL) {
          yield Values.nullValue();
        }
        var json =
            Declaration.sequence(
                items.stream().map(item -> Declaration.text((String) item)).toList());
        yield plain(column, items.isEmpty() ? "null" : new String(Json.write(json), UTF_8));
      }
    };
  }

  private static Instant instant(Message time, FieldDescriptor seconds, FieldDescriptor nanos) {
    return Instant.ofEpochSecond((long) time.getField(seconds), (int) time.getField(nanos));
  }

  private static void set(
      Message.Builder time, FieldDescriptor seconds, FieldDescriptor nanos, Instant at) {
    time.setField(seconds, at.getEpochSecond()).setField(nanos, at.getNano());
  }

  private static Value time(Column column, Instant at) {
    String text = Instants.format(at.truncatedTo(ChronoUnit.MICROS));
    return Refusal.concerning(
        Reason.of("column %s", Reason.name(column.name())),
        () -> Values.value(Literal.parse(ColumnType.of(column.type()), text).stored()));
  }

  private static Instant time(Value cell) {
    long micros = cell.hasInt64Value() ? cell.getInt64Value() : cell.getUint64Value();
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  private void read(Column column, Value cell, Message.Builder record) {
    switch (column.holds()) {
      case RECORD -> unmark(cell.getBytesValue(), record.clear());
      case BODY -> {}
      case FIELD, FIELD_OR_NULL -> {
        List<FieldDescriptor> path = path(column);
        readPlain(
            path.getLast(),
            cell,
            path.size() == 1 ? record : record.getFieldBuilder(path.getFirst()));
      }
      case MILLISECONDS -> {
        long millis = within(cell.getInt64Value(), Long.MAX_VALUE / NANOS_PER_MILLI);
        record.setField(field(column.field()), millis * NANOS_PER_MILLI);
      }
      case TIME -> set(record, seconds(column), nanos(column), time(cell));
      case MOMENT -> {
        if (!time(cell).equals(NEVER)) {
          FieldDescriptor field = field(column.field());
          List<FieldDescriptor> parts = field.getMessageType().getFields();
          set(record.getFieldBuilder(field), parts.getFirst(), parts.getLast(), time(cell));
        }
      }
      case STATE_AND_DIRECTION -> {
        Matcher state = STATE.matcher(cell.getTextValue());
        if (!state.matches()) {
          throw Refusal.invalid("its state is none that Ptah writes");
        }
        setEnum(record, field(column.field()), state.group(1));
        setEnum(record, direction(), Objects.requireNonNullElse(state.group(2), "up"));
      }
      case JSON_LIST, JSON_LIST_OR_NULL ->
          strings(cell.getTextValueBytes())
              .forEach(item -> record.addRepeatedField(field(column.field()), item));
    }
  }

  private ByteString marked(Message record) {
    ByteString bytes = prefix().concat(record.toByteString());
    if (bytes.size() > kind.store().maxRecordBytes()) {
      throw Refusal.invalid(
          "a record takes at most %s bytes", number(kind.store().maxRecordBytes()));
    }
    return bytes;
  }

  /**
   * Encoding again must give the same bytes, or a later write would change what it did not read.
   */
  private void unmark(ByteString stored, Message.Builder record) {
    try {
      if (stored.startsWith(prefix())) {
        record.mergeFrom(stored.substring(prefix().size()));
      }
    } catch (InvalidProtocolBufferException _) {
      record.clear();
    }
    if (!record.getUnknownFields().asMap().isEmpty()) {
      throw Refusal.invalid("it has fields that this provider does not know; upgrade the provider");
    }
    if (!marked(record.build()).equals(stored)) {
      throw Refusal.invalid("its bytes are not as Ptah writes them");
    }
  }

  private ByteString prefix() {
    return ByteString.copyFromUtf8(kind.store().marker() + '\0');
  }

  /** A native version is text in the record and a number in its column. */
  private static Value plain(Column column, Object value) {
    if (column.type() == ColumnType.Kind.UTF8) {
      return Value.newBuilder().setTextValue((String) value).build();
    }
    if (value instanceof Boolean truth) {
      return Value.newBuilder().setBoolValue(truth).build();
    }
    long number =
        switch (value) {
          case String text -> Long.parseLong(text);
          case Integer unsigned -> Integer.toUnsignedLong(unsigned);
          default -> (long) value;
        };
    return column.type() == ColumnType.Kind.INT32
        ? Value.newBuilder().setInt32Value((int) Math.min(number, Integer.MAX_VALUE)).build()
        : Value.newBuilder().setInt64Value(number).build();
  }

  private static void readPlain(FieldDescriptor field, Value cell, Message.Builder record) {
    long number = cell.hasInt32Value() ? cell.getInt32Value() : cell.getInt64Value();
    switch (field.getJavaType()) {
      case BOOLEAN -> record.setField(field, cell.getBoolValue());
      case STRING ->
          record.setField(field, cell.hasTextValue() ? cell.getTextValue() : Long.toString(number));
      case INT -> record.setField(field, (int) within(number, Integer.toUnsignedLong(-1)));
      default -> record.setField(field, number);
    }
  }

  private static long within(long number, long most) {
    if (number < 0 || number > most) {
      throw Refusal.invalid("one of its numbers is out of range");
    }
    return number;
  }

  private static List<String> strings(ByteString json) {
    Refusal malformed =
        Refusal.invalid("its partial hashes or its cursor are not a JSON list of strings");
    Declaration list;
    try {
      list = Json.read(json.toByteArray());
    } catch (Refusal _) {
      throw malformed;
    }
    if (list instanceof Declaration.Scalar scalar && scalar.form() == Declaration.Form.NULL) {
      return List.of();
    }
    if (!(list instanceof Declaration.Sequence sequence)) {
      throw malformed;
    }
    return sequence.items().stream()
        .map(item -> {
          if (item instanceof Declaration.Scalar scalar && scalar.form() == Declaration.Form.TEXT) {
            return scalar.text();
          }
          throw malformed;
        })
        .toList();
  }

  private static Value bytes(ByteString bytes) {
    return Value.newBuilder().setBytesValue(bytes).build();
  }

  private static String lowerCase(Message record, FieldDescriptor field) {
    return ((EnumValueDescriptor) record.getField(field)).getName().toLowerCase(Locale.ROOT);
  }

  private static void setEnum(Message.Builder record, FieldDescriptor field, String name) {
    record.setField(field, field.getEnumType().findValueByName(name.toUpperCase(Locale.ROOT)));
  }

  /** A field of the record, or such a field and one of its message's. */
  private List<FieldDescriptor> path(Column column) {
    String[] names = column.field().split("\\.", 2);
    FieldDescriptor outer = field(names[0]);
    return names.length == 1
        ? List.of(outer)
        : List.of(outer, outer.getMessageType().findFieldByName(names[1]));
  }

  private FieldDescriptor seconds(Column column) {
    return field(column.field() + "_seconds");
  }

  private FieldDescriptor nanos(Column column) {
    return field(column.field() + "_nanos");
  }

  private FieldDescriptor direction() {
    return field("direction");
  }

  private FieldDescriptor field(String name) {
    return Objects.requireNonNull(kind.prototype().getDescriptorForType().findFieldByName(name));
  }
}
