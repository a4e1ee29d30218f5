package ptahydb.database.connection;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.NullValue;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import ptahydb.kernel.type.ColumnType;
import ptahydb.kernel.type.Literal;
import ptahydb.kernel.type.Stored;
import ptahydb.kernel.yql.Yql;
import tech.ydb.proto.ValueProtos.StructMember;
import tech.ydb.proto.ValueProtos.Type;
import tech.ydb.proto.ValueProtos.TypedValue;
import tech.ydb.proto.ValueProtos.Value;

/** The value of a query's parameter, with its type. */
public record Parameter(Type type, Value value) {

  /** The NULL of no type. */
  public static final Parameter VOID =
      new Parameter(
          Type.newBuilder().setVoidType(NullValue.NULL_VALUE).build(), Values.nullValue());

  public static Parameter of(ColumnType type, Stored value) {
    return new Parameter(Values.type(type), Values.value(value));
  }

  public static Parameter of(Literal literal) {
    return of(literal.type(), literal.stored());
  }

  public static Parameter text(String text) {
    return of(ColumnType.of(ColumnType.Kind.UTF8), new Stored.Text(text));
  }

  public static Parameter int64(long number) {
    return of(ColumnType.of(ColumnType.Kind.INT64), new Stored.Int64(number));
  }

  public static Parameter optional(ColumnType type, Optional<Stored> value) {
    return new Parameter(
        Values.optional(Values.type(type)), value.map(Values::value).orElseGet(Values::nullValue));
  }

  /** The type of the items is stated, since an empty list has one too. */
  public static Parameter list(ColumnType item, boolean optional, List<Parameter> items) {
    return list(Values.type(item, optional), items);
  }

  private static Parameter list(Type item, List<Parameter> items) {
    var type = Type.newBuilder();
    type.getListTypeBuilder().setItem(item);
    return new Parameter(type.build(), holding(items));
  }

  /** A list that is not empty. */
  public static Parameter list(List<Parameter> items) {
    return list(items.getFirst().type, items);
  }

  public static Parameter tuple(List<Parameter> items) {
    var type = Type.newBuilder();
    items.forEach(item -> type.getTupleTypeBuilder().addElements(item.type));
    return new Parameter(type.build(), holding(items));
  }

  /** The members go in order of name, as YDB keeps them and its own clients send them. */
  public static Parameter struct(List<String> names, List<Parameter> members) {
    SortedMap<String, Parameter> sorted = new TreeMap<>();
    for (int i = 0; i < names.size(); i++) {
      sorted.put(names.get(i), members.get(i));
    }
    var type = Type.newBuilder();
    sorted.forEach((name, member) ->
        type.getStructTypeBuilder().addMembersBuilder().setName(name).setType(member.type));
    return new Parameter(type.build(), holding(List.copyOf(sorted.values())));
  }

  private static Value holding(List<Parameter> items) {
    return Value.newBuilder().addAllItems(items.stream().map(Parameter::value).toList()).build();
  }

  TypedValue typed() {
    return TypedValue.newBuilder().setType(type).setValue(value).build();
  }

  String declaration(String name) {
    return "DECLARE " + name + " AS " + spelling(type) + ";";
  }

  private static String spelling(Type type) {
    return switch (type.getTypeCase()) {
      case VOID_TYPE -> "Void";
      case OPTIONAL_TYPE -> spelling(type.getOptionalType().getItem()) + "?";

      case LIST_TYPE -> "List<" + spelling(type.getListType().getItem()) + ">";
      case TUPLE_TYPE ->
          type.getTupleType().getElementsList().stream()
              .map(Parameter::spelling)
              .collect(joining(", ", "Tuple<", ">"));
      case STRUCT_TYPE ->
          type.getStructType().getMembersList().stream()
              .map(Parameter::spelling)
              .collect(joining(", ", "Struct<", ">"));
      default -> Values.columnType(type).orElseThrow().toString();
    };
  }

  private static String spelling(StructMember member) {
    return Yql.name(member.getName()) + ": " + spelling(member.getType());
  }
}
