package ptahydb.database.connection;

import static ptahydb.kernel.Reason.number;
import static ptahydb.kernel.Reason.term;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.List;
import java.util.Optional;
import ptahydb.kernel.Reason;

/** Finds what a server sent and the provider has no name for, so that no setting is lost unseen. */
public final class Unrecognized {
  private Unrecognized() {}

  /** The first such thing at any depth, as in {@code field 5 of Ydb.Table.ColumnFamily}. */
  public static Optional<Reason> in(Message message) {
    var unknown = message.getUnknownFields().asMap().keySet();
    if (!unknown.isEmpty()) {
      String type = message.getDescriptorForType().getFullName();
      return Optional.of(
          Reason.of("field %s of %s", number(unknown.iterator().next()), term(type)));
    }
    return message.getAllFields().entrySet().stream()
        .flatMap(field -> in(field.getKey(), field.getValue()).stream())
        .findFirst();
  }

  private static Optional<Reason> in(FieldDescriptor field, Object value) {
    return switch (value) {
      case List<?> items -> items.stream().flatMap(item -> in(field, item).stream()).findFirst();
      case Message nested -> in(nested);
      case EnumValueDescriptor constant
          when constant.getType().findValueByNumber(constant.getNumber()) == null ->
          Optional.of(
              Reason.of("value %s of %s", number(constant.getNumber()), term(field.getFullName())));
      default -> Optional.empty();
    };
  }
}
